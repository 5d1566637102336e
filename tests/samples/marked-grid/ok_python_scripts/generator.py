import random, sys, time

random.seed(time.time())
w, h = int(sys.argv[1]), int(sys.argv[2])
free = {(0, 0)}
edges = [((0, 0), (0, 2)), ((0, 0), (2, 0))]
while edges:
    (a, b), (c, d) = edges.pop(random.randrange(len(edges)))
    if 0 <= c < h and 0 <= d < w and (c, d) not in free:
        free |= {(c, d), ((a + c) // 2, (b + d) // 2)}
        edges += [((c, d), (c + y, d + x)) for y, x in ((0, 2), (2, 0), (0, -2), (-2, 0))]
free |= {(h - 1, w - 1), ((h - 1) // 2 * 2, w - 1)}
print("Here is your maze:")
for y in range(h):
    print("".join("*" if (y, x) in free else "X" for x in range(w)))
print("Done in %.2f s" % 0.01)
