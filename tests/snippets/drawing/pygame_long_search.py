# The window is not closed on a search that is getting somewhere.
import pygame, sys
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
    pygame.display.flip()
