/* What a C or C++ program finds around it, made harmless and repeatable. Loaded before the C library. */

#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>

/* Declared here, since the headers' own types for what is replaced below differ between C libraries. */
long syscall(long number, ...);
void _exit(int code);

enum { EPOCH = 1600000000, MILLION = 1000000, MOST_FORKS = 64 };

static unsigned long long seed, entropy;
static long long microseconds;
static int is_live;

static void flush_and_die(int number) {
    fflush(stdout);
    raise(number);
}

__attribute__((constructor)) static void begin(void) {
    static char spare_stack[1 << 16];
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    const char *given = getenv("MAZEGRADE_SEED");
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_handler = flush_and_die, .sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER};

    seed = entropy = given ? strtoull(given, NULL, 10) : 0;
    is_live = getenv("MAZEGRADE_LIVE") != NULL;
    /* As at a terminal, so that a program which is stopped has shown what it printed. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (getenv("ASAN_OPTIONS"))
        return;
    sigaltstack(&stack, NULL);
    for (size_t at = 0; at < sizeof crashes / sizeof *crashes; at++)
        sigaction(crashes[at], &action, NULL);
}

/* Each look takes a millisecond, so that a loop which waits for the clock ends. */
static long long now(void) {
    microseconds += 1000;
    return (EPOCH + seed % MILLION * 61) * MILLION + seed / MILLION % MILLION + microseconds;
}

static unsigned int draw(void) {
    entropy = entropy * 6364136223846793005ULL + 1442695040888963407ULL;
    return entropy >> 32;
}

long time(long *also) {
    long seconds = now() / MILLION;
    return also ? *also = seconds : seconds;
}

long clock(void) { return now() - (EPOCH + seed % MILLION * 61) * MILLION; }

int gettimeofday(long *time, void *zone) {
    long long at = now();
    if (time)
        time[0] = at / MILLION, time[1] = at % MILLION;
    return 0;
}

int clock_gettime(int clock, long *time) {
    gettimeofday(time, NULL);
    time[1] *= 1000;
    return 0;
}

unsigned int sleep(unsigned int seconds) { return microseconds += 1LL * seconds * MILLION, 0; }

int usleep(unsigned int span) { return microseconds += span, 0; }

int nanosleep(const long *span, long *left) { return microseconds += span[0] * MILLION + span[1] / 1000, 0; }

int getpid(void) { return is_live ? syscall(SYS_getpid) : 2 + seed % 30000; }

/* std::random_device in libstdc++, which would otherwise ask the processor. */
unsigned int _ZNSt13random_device9_M_getvalEv(void *device) { return draw(); }

/* Programs use it to clear the screen, or to pause. */
int system(const char *command) { return 0; }

/* The kernel refuses it too. This says so, and ends a loop that would try for ever. */
int fork(void) {
    static int tries;
    if (tries++ == 0)
        fputs("\n[fork refused]\n", stderr);
    if (tries > MOST_FORKS)
        fflush(stdout), _exit(1);
    errno = EPERM;
    return -1;
}
