"""A turtle that draws nothing but knows where it is, since a program may walk the maze by asking it."""

from __future__ import annotations

import cmath
import copy
import math
from typing import Any

from .inert import Inert, Widget, member

# What `from turtle import *` defines, beside its classes.
FUNCTIONS = frozenset(
    """addshape back backward begin_fill begin_poly bgcolor bgpic bk bye circle clear clearscreen clearstamp
    clearstamps clone color colormode degrees delay distance done dot down end_fill end_poly exitonclick fd fillcolor
    filling forward get_poly get_shapepoly getcanvas getpen getscreen getshapes getturtle goto heading hideturtle home
    ht isdown isvisible left listen lt mainloop mode numinput onclick ondrag onkey onkeypress onkeyrelease onrelease
    onscreenclick ontimer pd pen pencolor pendown pensize penup pos position pu radians register_shape reset
    resetscreen resizemode right rt screensize seth setheading setpos setposition settiltangle setundobuffer setup
    setworldcoordinates setx sety shape shapesize shapetransform shearfactor showturtle speed st stamp teleport
    textinput tilt tiltangle title towards tracer turtles turtlesize undo undobufferentries up update width
    window_height window_width write xcor ycor""".split()
)


def point(x: Any, y: Any = None) -> complex:
    if isinstance(x, Turtle):
        return x._place
    if y is None:
        x, y = x
    return complex(float(x), float(y))


class Turtle(Widget):
    _place = 0j
    _heading = 0.0

    def forward(self, distance: float) -> None:
        place = self._place + cmath.rect(float(distance), math.radians(self._heading))
        self._place = complex(round(place.real, 9), round(place.imag, 9))

    def backward(self, distance: float) -> None:
        Turtle.forward(self, -distance)

    def setheading(self, to_angle: float) -> None:
        self._heading = float(to_angle) % 360

    def left(self, angle: float) -> None:
        self._heading = (self._heading + float(angle)) % 360

    def right(self, angle: float) -> None:
        self._heading = (self._heading - float(angle)) % 360

    def goto(self, x: Any, y: Any = None, **_: Any) -> None:
        self._place = point(x, y)

    def setx(self, x: float) -> None:
        self._place = point(x, self._place.imag)

    def sety(self, y: float) -> None:
        self._place = point(self._place.real, y)

    def home(self) -> None:
        self._place, self._heading = 0j, 0.0

    def xcor(self) -> float:
        # Whole numbers stay usable as indexes, as they do after a real `goto`.
        return whole(self._place.real)

    def ycor(self) -> float:
        return whole(self._place.imag)

    def position(self) -> tuple[float, float]:
        return whole(self._place.real), whole(self._place.imag)

    def heading(self) -> float:
        return self._heading

    def distance(self, x: Any, y: Any = None) -> float:
        return abs(point(x, y) - self._place)

    def towards(self, x: Any, y: Any = None) -> float:
        return math.degrees(cmath.phase(point(x, y) - self._place)) % 360

    def clone(self) -> Turtle:
        return copy.copy(self)

    fd, bk, back, lt, rt, seth = forward, backward, backward, left, right, setheading
    setpos, setposition, teleport, pos, reset = goto, goto, goto, position, home


# On the class, where `super()` and `Turtle.penup(self)` look.
for unused in FUNCTIONS - set(vars(Turtle)):
    setattr(Turtle, unused, staticmethod(member("turtle", unused)))


def whole(number: float) -> float:
    return int(number) if number.is_integer() else number


def contents() -> dict[str, object]:
    first = Turtle()
    return {
        **{name: getattr(first, name) for name in FUNCTIONS},
        **dict.fromkeys(("Turtle", "RawTurtle", "Pen", "RawPen"), Turtle),
        **dict.fromkeys(("getturtle", "getpen"), lambda: first),
        "Screen": Inert,
    }
