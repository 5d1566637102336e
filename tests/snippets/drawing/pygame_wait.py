import pygame
waiting = True
while waiting:
    event = pygame.event.wait()
    if event.type == pygame.QUIT:
        quit()
    waiting = not (event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE)
print('done')
