from graphics import *
window = GraphWin('maze', 9, 9)
Rectangle(Point(0, 0), Point(1, 1)).draw(window)
while window.checkKey() != 'q':
    pass
print('done')
