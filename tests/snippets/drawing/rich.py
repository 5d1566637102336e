from rich import print
from rich.console import Console
from rich.panel import Panel
Console(width=9).print(Panel.fit('[bold red]do[/]'), end='', style='blue')
print('[green]ne[/green]')
