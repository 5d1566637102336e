import tkinter as tk
from tkinter import ttk, messagebox
class App(tk.Tk):
    def __init__(self):
        tk.Tk.__init__(self)
        super().title('maze')
        self.canvas = tk.Canvas(self, width=10)
        self.canvas['bg'] = 'red'
        self.left = 0 if hasattr(self, 'left') else 200
        self.after(10, self.step, 1)
        self.blink()
    def blink(self):
        self.after(500, self.blink)
    def step(self, by):
        self.left -= by
        self.canvas.create_line(0, 0, self.winfo_width() // 2, 100 // int(self.winfo_height()))
        self.after(10, self.step, by) if self.left else print('done')
try:
    App().mainloop()
except tk.TclError:
    pass
