/* The parts of Windows that console programs use for colour, the cursor and pauses. None of them does anything. */
#pragma once
#pragma GCC system_header
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef int BOOL, INT;
typedef char CHAR, TCHAR, *LPSTR;
typedef const char *LPCSTR;
typedef short SHORT;
typedef long LONG;
typedef long long LONGLONG;
typedef unsigned UINT;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned long DWORD, *LPDWORD;
typedef unsigned long long ULONGLONG;
typedef void *HANDLE, *HWND, *LPVOID;
typedef struct { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { LONG left, top, right, bottom; } RECT;
typedef struct { LONGLONG QuadPart; } LARGE_INTEGER;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;
typedef struct {
    DWORD cbSize, nFont;
    COORD dwFontSize;
    UINT FontFamily, FontWeight;
    wchar_t FaceName[32];
} CONSOLE_FONT_INFOEX;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define WINAPI
#define TEXT(text) text
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define ZeroMemory(place, bytes) memset(place, 0, bytes)

enum {
    STD_INPUT_HANDLE = -10, STD_OUTPUT_HANDLE = -11, STD_ERROR_HANDLE = -12, CP_UTF8 = 65001, MAX_PATH = 260,
    FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8,
    BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128,
    ENABLE_PROCESSED_OUTPUT = 1, ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4, SW_MAXIMIZE = 3, SW_SHOWMAXIMIZED = 3, MB_OK = 0,
    FF_DONTCARE = 0, FW_NORMAL = 400,
    VK_RETURN = 13, VK_ESCAPE = 27, VK_SPACE = 32, VK_LEFT = 37, VK_UP = 38, VK_RIGHT = 39, VK_DOWN = 40
};

static inline BOOL mg_succeed(void) { return 1; }
static inline void Sleep(DWORD milliseconds) {}
static inline HANDLE GetStdHandle(int which) { return (HANDLE)1; }
static inline HWND GetConsoleWindow(void) { return (HWND)1; }
static inline DWORD GetLastError(void) { return 0; }
static inline SHORT GetAsyncKeyState(int key) { return 0; }
static inline SHORT GetKeyState(int key) { return 0; }
static inline DWORD GetTickCount(void) { static DWORD ticks; return ++ticks; }
static inline ULONGLONG GetTickCount64(void) { return GetTickCount(); }
static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *count) { return count->QuadPart = GetTickCount(), 1; }
static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *count) { return count->QuadPart = 1000, 1; }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { return *mode = 0, 1; }

static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    CONSOLE_SCREEN_BUFFER_INFO usual = {{120, 30}, {0, 0}, 7, {0, 0, 119, 29}, {120, 30}};
    return *info = usual, 1;
}

#define Beep(...) mg_succeed()
#define FillConsoleOutputAttribute(...) mg_succeed()
#define FillConsoleOutputCharacter(...) mg_succeed()
#define FillConsoleOutputCharacterA(...) mg_succeed()
#define FlushConsoleInputBuffer(...) mg_succeed()
#define GetConsoleCursorInfo(...) mg_succeed()
#define GetWindowRect(...) mg_succeed()
#define MessageBeep(...) mg_succeed()
#define MessageBox(...) mg_succeed()
#define MessageBoxA(...) mg_succeed()
#define MoveWindow(...) mg_succeed()
#define SetConsoleCP(...) mg_succeed()
#define SetConsoleCursorInfo(...) mg_succeed()
#define SetConsoleCursorPosition(...) mg_succeed()
#define SetConsoleMode(...) mg_succeed()
#define SetConsoleOutputCP(...) mg_succeed()
#define SetConsoleScreenBufferSize(...) mg_succeed()
#define SetConsoleTextAttribute(...) mg_succeed()
#define SetConsoleTitle(...) mg_succeed()
#define SetConsoleTitleA(...) mg_succeed()
#define SetConsoleWindowInfo(...) mg_succeed()
#define SetCurrentConsoleFontEx(...) mg_succeed()
#define ShowWindow(...) mg_succeed()
