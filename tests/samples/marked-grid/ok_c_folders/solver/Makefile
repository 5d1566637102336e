NAME = solver
OBJ = $(patsubst %.c,%.o,$(wildcard src/*.c))
CFLAGS = -Iinclude -I../lib

$(NAME): $(OBJ)
	$(CC) -c ../lib/put.c -o put.o && ar rc libput.a put.o
	$(CC) -o $@ $(OBJ) -L. -lput
	rm -f $(OBJ)
