import turtle
class Pen(turtle.Turtle):
    def __init__(self):
        super().__init__()
        super().penup()
        self.shape('square')
a, b = Pen(), turtle.Turtle()
a.setx(3)
assert [a.xcor(), b.xcor()] == [3, 0]
print('done')
screen = turtle.Screen()
while True:
    screen.update()
