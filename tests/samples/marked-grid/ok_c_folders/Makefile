all:
	$(MAKE) -C generator
	$(MAKE) -C solver
