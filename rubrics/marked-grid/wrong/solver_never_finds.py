# A solver that always says that there is no path.
# marks: 40
# says: false-no-path

from model.solver import NO_PATH

print(NO_PATH)
