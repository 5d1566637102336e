from termcolor import colored, cprint
cprint(colored('do', 'red', attrs=['bold']) + 'ne', 'green')
