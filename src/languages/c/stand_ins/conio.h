/* A keyboard at which someone presses Enter whenever it is waited for. */
#pragma once
#pragma GCC system_header

static inline int _getch(void) { return '\r'; }
static inline int _getche(void) { return '\r'; }
static inline int getch(void) { return '\r'; }
static inline int getche(void) { return '\r'; }
static inline void clrscr(void) {}

/* A key that came at once would cut an animation short, and one that never came would hold up a pause for ever. */
static inline int _kbhit(void) { static int looks; return ++looks % 20000 == 0; }
static inline int kbhit(void) { return _kbhit(); }
