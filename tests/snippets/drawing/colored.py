from colored import fg, attr
from blessed import Terminal
print(fg('red') + Terminal().bold_red('done') + attr(0))
