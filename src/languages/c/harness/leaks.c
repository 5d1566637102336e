/* Finds the blocks that nothing points to when a checked run ends.
 *
 * The address sanitizer has a search of its own, but that stops the process with ptrace, which the sandbox refuses. */
#include "harness.h"
#include "watch.h"

enum { MOST_HELD = 8 };
static const volatile void *volatile held[MOST_HELD];

void mg_hold(const volatile void *pointer) {
    static int count;
    held[count++ % MOST_HELD] = pointer;
}

#ifndef __linux__
void mg_find_leaks(void) {}
#else
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SLOTS = 1 << 21, MOST_DESCRIBED = 8 };

struct block {
    uintptr_t start;
    size_t bytes, order;
    int is_reached;
};

/* These are there only in a checked build. */
__attribute__((weak)) int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                                                    void (*)(const volatile void *));
__attribute__((weak)) void __asan_describe_address(void *address);
__attribute__((weak, noreturn)) void __real_exit(int code);
extern void *__libc_stack_end;

/* Mapped apart, so that they are not searched. Blocks are found by their address until the end, and then sorted. */
static struct block *blocks, **unsearched;
static size_t allocations, used_slots, live, waiting;
static int is_watching;
static void *stack_at_exit;

/* The sanitizer seldom gives one address twice, so a freed block keeps its slot. */
static struct block *slot_of(uintptr_t start) {
    size_t slot = (start >> 4) * 2654435761u % SLOTS;
    while (blocks[slot].start && blocks[slot].start != start)
        slot = (slot + 1) % SLOTS;
    return &blocks[slot];
}

static void on_allocating(const volatile void *pointer, size_t bytes) {
    struct block *slot = is_watching ? slot_of((uintptr_t)pointer) : NULL;
    if (!slot)
        return;
    used_slots += !slot->start;
    *slot = (struct block){(uintptr_t)pointer, bytes, ++allocations, 0};
    /* With a block missing from the table, those that it points to would seem lost. */
    is_watching = used_slots < SLOTS / 2;
}

static void on_freeing(const volatile void *pointer) {
    if (is_watching)
        slot_of((uintptr_t)pointer)->order = 0;
}

static int by_address(const void *one, const void *other) {
    uintptr_t first = ((const struct block *)one)->start, second = ((const struct block *)other)->start;
    return (first > second) - (first < second);
}

static int by_order(const void *one, const void *other) {
    size_t first = ((const struct block *)one)->order, second = ((const struct block *)other)->order;
    return (first > second) - (first < second);
}

/* The block that an address lies in, or just past. */
static struct block *block_at(uintptr_t address) {
    size_t low = 0, high = live;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (blocks[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low && address <= blocks[low - 1].start + blocks[low - 1].bytes ? &blocks[low - 1] : NULL;
}

/* Any word may be a pointer. */
static void search(uintptr_t start, size_t bytes) {
    uintptr_t word = sizeof(uintptr_t);
    for (uintptr_t at = (start + word - 1) / word * word; at + word <= start + bytes; at += word) {
        struct block *block = block_at(*(uintptr_t *)at);
        if (block && !block->is_reached)
            block->is_reached = 1, unsearched[waiting++] = block;
    }
}

static int search_globals(struct dl_phdr_info *library, size_t size, void *nothing) {
    for (const ElfW(Phdr) *part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum; part++) {
        if (part->p_type == PT_LOAD && part->p_flags & PF_W && !strstr(library->dlpi_name, "san.so"))
            search(library->dlpi_addr + part->p_vaddr, part->p_memsz);
        else if (part->p_type == PT_TLS && library->dlpi_tls_data)
            search((uintptr_t)library->dlpi_tls_data, part->p_memsz);
    }
    return 0;
}

void mg_find_leaks(void) {
    size_t lost = 0, bytes = 0;
    if (!is_watching)
        return;
    is_watching = 0;
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (blocks[slot].order)
            blocks[live++] = blocks[slot];
    qsort(blocks, live, sizeof *blocks, by_address);
    dl_iterate_phdr(search_globals, NULL);
    /* Once main has returned, what its variables held is lost, though it may still lie on the stack. */
    if (stack_at_exit)
        search((uintptr_t)stack_at_exit, (char *)__libc_stack_end - (char *)stack_at_exit);
    while (waiting > 0) {
        struct block *block = unsearched[--waiting];
        search(block->start, block->bytes);
    }
    for (size_t at = 0; at < live; at++)
        if (!blocks[at].is_reached)
            bytes += blocks[at].bytes, blocks[lost++] = blocks[at];
    qsort(blocks, lost, sizeof *blocks, by_order);
    fprintf(stderr, "\n[lost %zu bytes in %zu blocks]\n", bytes, lost);
    for (size_t at = 0; at < lost && at < MOST_DESCRIBED; at++)
        __asan_describe_address((void *)blocks[at].start);
}

/* A checked build calls this in place of exit. */
void __wrap_exit(int code) {
    stack_at_exit = __builtin_frame_address(0);
    __real_exit(code);
}

static void *mapped(size_t bytes) {
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

/* First to be registered, so that the search comes after every destructor. */
__attribute__((constructor(101))) static void watch_allocations(void) {
    if (!getenv("MAZEGRADE_LEAKS") || !__sanitizer_install_malloc_and_free_hooks)
        return;
    blocks = mapped(SLOTS * sizeof *blocks);
    unsearched = mapped(SLOTS * sizeof *unsearched);
    is_watching = blocks != MAP_FAILED && unsearched != MAP_FAILED;
    __sanitizer_install_malloc_and_free_hooks(on_allocating, on_freeing);
    atexit(mg_find_leaks);
}
#endif
