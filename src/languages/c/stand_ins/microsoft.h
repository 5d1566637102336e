/* What Microsoft's C library adds to the standard one. Each function does the work of the one that it is named after. */
#pragma GCC system_header
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

typedef int errno_t;
enum { _MAX_PATH = 260, _MAX_DRIVE = 3, _MAX_DIR = 256, _MAX_FNAME = 256, _MAX_EXT = 256 };
#define __int64 long long
#define _TRUNCATE ((size_t)-1)
#define _countof(array) (sizeof(array) / sizeof *(array))
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define strnlen_s strnlen
#define _getcwd getcwd
#define _strdup strdup
#define _stricmp strcasecmp
#define stricmp strcasecmp
#define _strcmpi strcasecmp
#define strcmpi strcasecmp
#define _CrtSetDbgFlag(...) ((void)0)
#define _CrtDumpMemoryLeaks() ((void)0)
#define scanf_s(...) mg_scan_s(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) mg_scan_s(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) mg_scan_s(NULL, text, __VA_ARGS__)

/* After the place for each text or character, these functions are given its size. */
static inline int mg_scan_s(FILE *file, const char *text, const char *format, ...) {
    void *to[12] = {0};
    const char *at = format;
    int count = 0;
    va_list given;
    va_start(given, format);
    while (count < 12 && (at = strchr(at, '%'))) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (is_stored)
            to[count++] = va_arg(given, void *);
        if (is_stored && *at && strchr("sc[", *at))
            va_arg(given, unsigned);
        at += *at != 0;
    }
    va_end(given);
#define mg_places to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
    return file ? fscanf(file, format, mg_places) : sscanf(text, format, mg_places);
}

static inline errno_t fopen_s(FILE **file, const char *name, const char *mode) {
    return (*file = fopen(name, mode)) ? 0 : errno;
}

static inline char *gets_s(char *line, size_t size) {
    return fgets(line, size, stdin) ? line[strcspn(line, "\n")] = 0, line : NULL;
}

static inline errno_t strncpy_s(char *to, size_t size, const char *from, size_t most) {
    return snprintf(to, most < size ? most + 1 : size, "%s", from), 0;
}

static inline errno_t strcpy_s(char *to, size_t size, const char *from) { return strncpy_s(to, size, from, size); }
static inline errno_t strcat_s(char *to, size_t size, const char *from) {
    return strcpy_s(to + strlen(to), size - strlen(to), from);
}
static inline errno_t memcpy_s(void *to, size_t size, const void *from, size_t bytes) { return memcpy(to, from, bytes), 0; }
static inline errno_t localtime_s(struct tm *parts, const time_t *time) { return !localtime_r(time, parts); }

static inline int sprintf_s(char *to, size_t size, const char *format, ...) {
    va_list given;
    int length;
    va_start(given, format);
    length = vsnprintf(to, size, format, given);
    va_end(given);
    return length;
}

static inline errno_t _splitpath_s(const char *path, char *drive, size_t drive_size, char *folder, size_t folder_size,
                                   char *stem, size_t stem_size, char *extension, size_t extension_size) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *dot = strrchr(name, '.') ? strrchr(name, '.') : name + strlen(name);
    strncpy_s(drive, drive_size, "", 0);
    strncpy_s(folder, folder_size, path, name - path);
    strncpy_s(stem, stem_size, name, dot - name);
    return strcpy_s(extension, extension_size, dot);
}

static inline char *_itoa(int number, char *to, int base) {
    return sprintf(to, base == 16 ? "%x" : base == 8 ? "%o" : "%d", number), to;
}
#define itoa _itoa

/* In C++, an array's size may be left out. */
#ifdef __cplusplus
template <size_t N> errno_t strcpy_s(char (&to)[N], const char *from) { return strcpy_s(to, N, from); }
template <size_t N> errno_t strcat_s(char (&to)[N], const char *from) { return strcat_s(to, N, from); }
template <size_t N> char *gets_s(char (&line)[N]) { return gets_s(line, N); }
template <size_t N, class... Values> int sprintf_s(char (&to)[N], const char *format, Values... values) {
    return snprintf(to, N, format, values...);
}
#endif
