/* Counts a run's steps, records its squares, and writes the report however the run ends. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "watch.h"

enum { MOST_SITES = 1 << 12, MOST_TOUCHES = 30000, BUCKETS = 1 << 16, MOST_VISITS = 20000, FURTHEST_VISIT = 10000 };
/* A run that is out of steps takes this many more, to show which loop it is in. */
enum { LAST_STEPS = 5000 };
/* A grid may have a border, or a newline on each row. */
enum { SLACK = 2 };
/* The parts of a square's name, as the rewriter numbers them. */
enum { ROW, COL, COL_OF_KEPT_ROW, FACTOR, OTHER_FACTOR, OFFSET, PARTS };

struct touch {
    unsigned short site, caller;
    short row, col, writes;
    unsigned times;
};

long long mg_steps_left = 1LL << 62;
int mg_statement, mg_returned;
const char *mg_values = "", *mg_maze = "null";

static long long most_steps, most_idle_steps, most_rereads, rereads;
/* How many steps the run had left in all when `mg_steps_left` was last filled, and how many it was filled with. */
static long long steps_in_all, steps_given;
static int rows, cols, has_stalled;
static int last_steps, turns[MOST_SITES];

static struct { long parts[PARTS]; int seen; } indexes[MOST_SITES];
static struct touch touches[MOST_TOUCHES];
static int touch_count, buckets[BUCKETS];
static short visits[MOST_VISITS][2];
static int visit_count;
static long long searched[MOST_SITES];
static FILE *report;
static void *stack_top;

/* The run has got somewhere, so it may go on for as long again. */
static void advance(void) {
    steps_in_all -= steps_given - mg_steps_left;
    mg_steps_left = steps_given = steps_in_all < most_idle_steps ? steps_in_all : most_idle_steps;
    if (last_steps)
        memset(turns, 0, sizeof turns);
    rereads = has_stalled = last_steps = 0;
}

static void touch(int site, int caller, int writes, long row, long col) {
    long furthest = (rows > cols ? rows : cols) + SLACK;
    unsigned key = ((site * 31u + caller) * 8191u + row) * 8191u + col, bucket = (key * 2654435761u >> 16) % BUCKETS;
    if (labs(row) > furthest || labs(col) > furthest)
        return;
    for (; buckets[bucket]; bucket = (bucket + 1) % BUCKETS) {
        struct touch *known = &touches[buckets[bucket] - 1];
        if (known->site == site && known->caller == caller && known->row == row && known->col == col) {
            known->times++;
            known->writes |= writes;
            rereads = writes ? 0 : rereads + 1;
            if (rereads > most_rereads)
                has_stalled = 1, mg_steps_left = 0;
            return;
        }
    }
    if (touch_count < MOST_TOUCHES) {
        touches[touch_count] = (struct touch){site, caller, row, col, writes, 1};
        buckets[bucket] = ++touch_count;
    }
    advance();
}

/* Of the two factors of `row * cols + col`, the one that is not the length of a row. */
static long row_among(long one, long other) {
    if (one == cols || other == cols)
        return one == cols ? other : one;
    if (one == rows || other == rows)
        return one == rows ? other : one;
    return one < other ? one : other;
}

/* The compiler may work out a square's indexes in any order, so each waits for the others. */
void mg_note_index(int site, int part, int writes, int caller, long index) {
    long *parts = indexes[site % MOST_SITES].parts;
    int *seen = &indexes[site % MOST_SITES].seen;
    parts[part] = index;
    *seen |= 1 << part;
    if (part == COL_OF_KEPT_ROW)
        touch(site, caller, writes, parts[ROW], index);
    else if (*seen == (1 << ROW | 1 << COL))
        touch(site, caller, writes, parts[ROW], parts[COL]);
    else if (*seen == (1 << FACTOR | 1 << OTHER_FACTOR | 1 << OFFSET))
        touch(site, caller, writes, row_among(parts[FACTOR], parts[OTHER_FACTOR]), parts[OFFSET]);
    else
        return;
    *seen = 0;
}

void mg_count_search(int site, long items) { searched[site % MOST_SITES] += items; }

void mg_visit(int row, int col) {
    if (visit_count < MOST_VISITS && abs(row) < FURTHEST_VISIT && abs(col) < FURTHEST_VISIT)
        visits[visit_count][0] = row, visits[visit_count++][1] = col;
}

void mg_forget_squares(void) {
    if (touch_count)
        memset(buckets, 0, sizeof buckets);
    touch_count = visit_count = mg_statement = mg_returned = 0;
    advance();
}

/* It allocates nothing, since the heap may be why the run is ending. */
static void write_report(const char *stop, int number) {
    FILE *file = report;
    long long items = 0;
    int busiest = 0;
    if (!file)
        return;
    report = NULL;
    fprintf(file, "{\"values\":[%s],\"maze\":%s,\"returned\":%d", mg_values, mg_maze, mg_returned);
    if (stop)
        fprintf(file, ",\"stop\":{\"%s\":%d}", stop, number);
    for (int site = 0; site < MOST_SITES; site++)
        items += searched[site], busiest = searched[site] > searched[busiest] ? site : busiest;
    fprintf(file, ",\"work\":[%lld,%lld,%d]", most_steps - steps_in_all + steps_given - mg_steps_left, items, busiest);
    fputs(",\"turns\":[", file);
    for (int site = 0, count = 0; site < MOST_SITES; site++)
        if (turns[site])
            fprintf(file, "%s[%d,%d]", count++ ? "," : "", site, turns[site]);
    fputs("],\"visits\":[", file);
    for (int at = 0; at < visit_count; at++)
        fprintf(file, "%s[%d,%d]", at ? "," : "", visits[at][0], visits[at][1]);
    fputs("],\"touches\":[", file);
    for (const struct touch *at = touches; at < touches + touch_count; at++)
        fprintf(file, "%s[%d,%d,%d,%d,%d,%u]", at > touches ? "," : "", at->site, at->caller, at->row, at->col,
                at->writes, at->times);
    fputs("]}", file);
    fflush(file);
}

void mg_stop(const char *why, int number) {
    write_report(why, number);
    if (!why)
        mg_find_leaks();
    fflush(NULL);
    _Exit(0);
}

void mg_out_of_steps(int site) {
    int is_idle = has_stalled || (touch_count > 0 && steps_in_all > steps_given);
    turns[site % MOST_SITES]++;
    if (++last_steps == LAST_STEPS)
        mg_stop(is_idle ? "stalled" : "steps", site);
}

void mg_left_out(int number) { mg_stop("left_out", number); }

static void report_exit(void) { write_report(NULL, 0); }

static void report_crash(int number) {
    report_exit();
    fflush(stdout);
    signal(number, SIG_DFL);
    raise(number);
}

#ifndef _WIN32
/* The stack has 8 MB, and nothing else lies for a long way below it. */
static void report_fault(int number, siginfo_t *fault, void *context) {
    unsigned long depth = (unsigned long)stack_top - (unsigned long)fault->si_addr;
    if (number == SIGSEGV && depth > 7 << 20 && depth < 100 << 20)
        write_report("out_of_stack", 0);
    report_crash(number);
}
#endif

static void on_crash(int number) {
#ifdef _WIN32
    signal(number, report_crash);
#else
    /* A stack that has overflowed has no room for the handler. */
    static char spare_stack[1 << 16];
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_sigaction = report_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER};
    sigaltstack(&stack, NULL);
    sigaction(number, &action, NULL);
#endif
}

/* Before the student's own constructors, whose steps count too. */
__attribute__((constructor(101))) static void begin(void) {
    static const int crashes[] = {SIGSEGV, SIGFPE, SIGILL, SIGABRT,
#ifndef _WIN32
                                  SIGBUS, SIGTRAP
#endif
    };
    static char buffer[1 << 14];
    const char *budget = getenv("MAZEGRADE_BUDGET");
    if (!budget) {
        steps_in_all = steps_given = most_idle_steps = mg_steps_left;
        return;
    }
    stack_top = __builtin_frame_address(0);
    sscanf(budget, "%lld %lld %lld %d %d", &most_steps, &most_idle_steps, &most_rereads, &rows, &cols);
    steps_in_all = steps_given = mg_steps_left = most_steps;
    advance();
    report = fopen(".mazegrade-report", "wb");
    if (report)
        setvbuf(report, buffer, _IOFBF, sizeof buffer);
    atexit(report_exit);
    for (size_t at = 0; at < sizeof crashes / sizeof *crashes; at++)
        on_crash(crashes[at]);
}
