from random import *
from turtle import *
speed(0); penup(); goto(10, 0); left(90); fd(randint(5, 5)); Screen().bgcolor('red')
assert (position(), heading()) == ((10, 5), 90)
done()
print('done')
