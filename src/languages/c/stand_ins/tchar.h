/* Visual Studio's names for text, with the meaning that they have for plain characters. */
#pragma once
#pragma GCC system_header
#include <stdio.h>

typedef char TCHAR, _TCHAR;
#define _T(text) text
#define _tmain main
#define _tprintf printf
