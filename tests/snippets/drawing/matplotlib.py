import matplotlib
matplotlib.use('TkAgg')
import matplotlib.pyplot as plt
from matplotlib.colors import ListedColormap
figure, (left, right) = plt.subplots(1, 2)
line, = left.plot([1], [2])
plt.rcParams['font.size'] = 3
with plt.style.context('dark'):
    right.imshow([[0]], cmap=ListedColormap(['red']))
while not plt.waitforbuttonpress():
    pass
plt.show()
print('done')
