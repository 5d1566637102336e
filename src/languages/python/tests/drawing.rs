//! Programs that draw or colour.

use super::*;

/// Each prints "done" and nothing else.
pub const DRAWINGS: [&str; 12] = [
    "from random import *
from turtle import *
speed(0); penup(); goto(10, 0); left(90); fd(randint(5, 5)); Screen().bgcolor('red')
assert (position(), heading()) == ((10, 5), 90)
done()
print('done')",
    "import turtle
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
    screen.update()",
    "import tkinter as tk
from tkinter import ttk, messagebox
class App(tk.Tk):
    def __init__(self):
        tk.Tk.__init__(self)
        super().title('maze')
        self.canvas = tk.Canvas(self, width=10)
        self.canvas['bg'] = 'red'
        self.left = 0 if hasattr(self, 'left') else 200
        self.after(10, self.step, 1)
        self.blink()
    def blink(self):
        self.after(500, self.blink)
    def step(self, by):
        self.left -= by
        self.canvas.create_line(0, 0, self.winfo_width() // 2, 100 // int(self.winfo_height()))
        self.after(10, self.step, by) if self.left else print('done')
try:
    App().mainloop()
except tk.TclError:
    pass",
    // The window is not closed on a search that is getting somewhere.
    "import pygame, sys
from pygame.locals import *
pygame.init()
width, height = pygame.display.set_mode((9, 9)).get_size()
seen = set()
def poll():
    for event in pygame.event.get():
        if event.type == QUIT:
            sys.exit()
for frame in range(600):
    poll()
    for square in range(231):
        pygame.draw.rect(None, 'red', pygame.Rect(square, 0, 1, 1))
    seen.add(frame // 10)
print('done')
while True:
    poll()
    pygame.display.flip()",
    "import pygame
waiting = True
while waiting:
    event = pygame.event.wait()
    if event.type == pygame.QUIT:
        quit()
    waiting = not (event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE)
print('done')",
    "import matplotlib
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
print('done')",
    "from graphics import *
window = GraphWin('maze', 9, 9)
Rectangle(Point(0, 0), Point(1, 1)).draw(window)
while window.checkKey() != 'q':
    pass
print('done')",
    "import colorama
from colorama import Fore, Style, init
init(autoreset=True)
print(''.join([Fore.RED, 'do']) + f'{colorama.Back.BLUE}ne{Style.RESET_ALL}')",
    "from termcolor import colored, cprint
cprint(colored('do', 'red', attrs=['bold']) + 'ne', 'green')",
    "from colored import fg, attr
from blessed import Terminal
print(fg('red') + Terminal().bold_red('done') + attr(0))",
    "from rich import print
from rich.console import Console
from rich.panel import Panel
Console(width=9).print(Panel.fit('[bold red]do[/]'), end='', style='blue')
print('[green]ne[/green]')",
    "from tqdm import tqdm
print(*tqdm('done', desc='searching'), sep='')",
];

#[test]
fn drawing_and_colouring_change_nothing_and_their_loops_end() {
    for source in DRAWINGS {
        assert_eq!(output_of(source), "done\n", "{source}");
    }
}

#[test]
fn a_stand_in_hides_no_fault() {
    let ending = |source| run_program(&[("main.py", source)], sized(11, 21)).ending;
    let misspelt = ending("from turtle import *\nprnit(1)");
    assert!(matches!(&misspelt, Termination::Raised { error, .. } if error == "NameError"), "{misspelt:?}");
    let stuck = ending("import turtle\nrow = 0\nwhile row < 5:\n    turtle.update()");
    assert!(matches!(stuck, Termination::Stalled { .. }), "{stuck:?}");
}

#[test]
fn what_a_stand_in_cannot_do_is_not_the_students_crash() {
    let seen = run_program(&[("main.py", "import tkinter\n' '.join([tkinter.Entry().get()])")], sized(9, 9));
    assert!(matches!(seen.ending, Termination::Trouble { .. }), "{:?}", seen.ending);
}

#[test]
fn a_students_own_module_comes_before_a_stand_in() {
    let files = [("main.py", "import graphics\nprint(graphics.SIZE)"), ("graphics.py", "import tkinter\nSIZE = 7")];
    assert_eq!(run_program(&files, sized(9, 9)).output, "7\n");
}
