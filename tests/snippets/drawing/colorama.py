import colorama
from colorama import Fore, Style, init
init(autoreset=True)
print(''.join([Fore.RED, 'do']) + f'{colorama.Back.BLUE}ne{Style.RESET_ALL}')
