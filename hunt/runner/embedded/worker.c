/* Makes a compiled program its own worker. src/process/worker.rs describes the protocol.
 *
 * This is linked into the program, and does nothing unless GRIDPROOF_WORKER is set. It then takes
 * over before the program's own initialisers, so each run has those too.
 *
 * "fork" forks for each run.
 *
 * "reset" runs the program again and again in one process. It saves all writable memory, and has the
 * kernel turn `exit` into a signal. The handler puts the memory back and jumps to the start. That is
 * a whole reset only if the program changed nothing else, so the kernel also traps each system call
 * that could: a thread, a mapping, a signal handler, a limit. The worker then kills itself, the
 * fresh process that repeats the run ends otherwise, and the program drops to "fork".
 *
 * A C program may have a `read` or a `link` of its own, so most calls here go through `syscall`.
 */
#ifdef __linux__
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Our descriptors lie out of the program's way. The three streams follow STREAMS. */
enum { REQUESTS = 200, REPLIES, STREAMS };
enum { LONGEST_REQUEST = 1 << 16 };

static char **arguments;
static int argument_count;

#if defined __x86_64__ && defined __GLIBC__ && __has_include(<linux/seccomp.h>)
#define CAN_RESET
/* As `syscall`, with up to four arguments, but an error is its negative number. The kernel knows our
 * own calls by the address that they come from, and never traps them. */
__attribute__((visibility("hidden"))) long gridproof_call(long number, ...);
__attribute__((visibility("hidden"))) extern char gridproof_called[];
__asm__(".pushsection .text\n"
        "gridproof_call: mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx; mov %r8, %r10\n"
        "syscall\n"
        "gridproof_called: ret\n"
        ".popsection");
#define syscall gridproof_call
#endif

static _Noreturn void give_up(void) {
    for (;;) syscall(SYS_kill, syscall(SYS_getpid), SIGKILL);
}

static void reply(const uint64_t *numbers, int count) {
    char line[64], *start = line + sizeof line;
    for (char after = '\n'; count-- > 0; after = ' ') {
        *--start = after;
        uint64_t rest = numbers[count];
        do *--start = (char)('0' + rest % 10);
        while (rest /= 10);
    }
    syscall(SYS_write, REPLIES, start, line + sizeof line - start);
}

static uint64_t micros(const struct rusage *used) {
    return (used->ru_utime.tv_sec + used->ru_stime.tv_sec) * 1000000ull + used->ru_utime.tv_usec +
           used->ru_stime.tv_usec;
}

/* Waits for a request, and sets up its arguments and input. `main` keeps the number of
 * arguments that the worker was started with. */
static void await_request(unsigned char *request) {
    size_t have = 0, length = 0;
    while (have < 4 + length) {
        long more = syscall(SYS_read, REQUESTS, request + have, LONGEST_REQUEST - have);
        if (more <= 0) give_up();
        have += more;
        if (have >= 4) length = (size_t)request[1] << 16 | request[2] << 8 | request[3];
    }
    char *word = (char *)request + 4;
    for (int number = 1; number < argument_count; number++) {
        arguments[number] = word;
        while (*word++) {}
    }
    syscall(SYS_lseek, STREAMS, 0L, SEEK_SET);
}

static void set_streams(void) {
    for (int stream = 0; stream < 3; stream++) syscall(SYS_dup3, STREAMS + stream, stream, 0);
}

static void *shared_memory(size_t length) {
    void *memory = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) give_up();
    return memory;
}

/* Forks for each request. Only the children return, and each goes on to run the program. */
static void serve_by_forking(void) {
    unsigned char *request = shared_memory(LONGEST_REQUEST);
    reply((uint64_t[]){1}, 1);
    for (;;) {
        await_request(request);
        long child = fork();
        if (child < 0) give_up();
        if (child == 0) break;
        reply((uint64_t[]){child}, 1);
        int status;
        struct rusage used;
        if (syscall(SYS_wait4, child, &status, 0, &used) < 0) give_up();
        syscall(SYS_kill, -child, SIGKILL);
        reply((uint64_t[]){status, micros(&used), used.ru_maxrss}, 3);
    }
    syscall(SYS_setpgid, 0, 0);
    syscall(SYS_close, REQUESTS);
    syscall(SYS_close, REPLIES);
}

#ifdef CAN_RESET
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <setjmp.h>
#include <sys/prctl.h>
#include <time.h>
#include <ucontext.h>

#ifndef SYS_close_range
#define SYS_close_range 436
#endif

enum {
    PAGE = 4096,
    /* To copy more than this back for each run takes about as long as a fork. */
    MOST_SAVED = 2 << 20,
    /* A page that a run touched is cleared where it is, which is ten times as quick as to have it
     * faulted in again. After this many have been cleared they go back to the kernel, so that small
     * cases do not pay for a large one for ever. */
    MOST_CLEARED = 4096,
};

struct span {
    char *start, *end;
};

struct spans {
    int count;
    struct span all[MOST_CLEARED];
};

/* All that outlives a run. It is a shared mapping, which the snapshot leaves out. */
static struct state {
    /* The memory that was in use at the start, and that which was still zero. */
    struct spans saved, blank;
    /* The part of `blank` that runs have touched. */
    struct spans touched;
    size_t touched_pages, cleared_pages;
    /* The lowest span of the stack, which grows. */
    struct span *stack;
    long heap_end, faults;
    uint64_t run_began;
    /* Whether this run has opened or closed a file, or moved the end of the heap. */
    int has_changed_more;
    jmp_buf start;
    unsigned char request[LONGEST_REQUEST], residency[1 << 16];
    char maps[1 << 16], signal_stack[1 << 16], copy[MOST_SAVED];
} *state;

static void add(struct spans *spans, char *start, char *end) {
    if (spans->count == MOST_CLEARED) give_up();
    spans->all[spans->count++] = (struct span){start, end};
}

/* The first page from `at` on that is in memory if `is_resident`, and otherwise the first that is
 * not. It is `end` if there is none. */
static char *next_page(char *at, char *end, int is_resident) {
    /* The answer is often near, and a blank array may be a gigabyte. */
    for (size_t step = 64; at < end; step = step < sizeof state->residency ? 4 * step : step) {
        size_t pages = (size_t)(end - at) / PAGE < step ? (size_t)(end - at) / PAGE : step;
        unsigned char *found = state->residency;
        if (syscall(SYS_mincore, at, pages * PAGE, found) < 0) give_up();
        found = memchr(found, is_resident, pages);
        if (found) return at + (found - state->residency) * PAGE;
        at += pages * PAGE;
    }
    return end;
}

/* Sorts one line of /proc/self/maps into what is saved and what is blank. */
static void sort_mapping(char *line) {
    char *start = (char *)strtoul(line, &line, 16);
    char *end = (char *)strtoul(line + 1, &line, 16);
    if (strncmp(line, " rw", 3) != 0 || line[4] != 'p') return;
    if (strchr(line, '/')) {
        add(&state->saved, start, end);
        return;
    }
    if (strstr(line, "[stack]")) state->stack = &state->blank.all[state->blank.count];
    while (start < end) {
        char *used = next_page(start, end, 1);
        add(&state->blank, start, used);
        start = next_page(used, end, 0);
        add(&state->saved, used, start);
    }
}

static void sort_memory(void) {
    long maps = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY), have = 0, more;
    while ((more = syscall(SYS_read, maps, state->maps + have, sizeof state->maps - 1 - have)) > 0) {
        have += more;
    }
    syscall(SYS_close, maps);
    for (char *line = state->maps, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        sort_mapping(line);
    }
    if (!state->stack) give_up();
    state->heap_end = syscall(SYS_brk, 0L);
}

/* Takes the snapshot of the saved spans, or restores them from it. */
static void copy_saved(int is_restoring) {
    char *copy = state->copy;
    for (struct span *it = state->saved.all; it < state->saved.all + state->saved.count; it++) {
        size_t length = it->end - it->start;
        if (copy + length > state->copy + MOST_SAVED) give_up();
        memcpy(is_restoring ? it->start : copy, is_restoring ? copy : it->start, length);
        copy += length;
    }
}

static void find_touched(void) {
    while (syscall(SYS_mincore, state->stack->start - PAGE, (size_t)PAGE, state->residency) == 0) {
        state->stack->start -= PAGE;
    }
    state->touched.count = 0;
    state->touched_pages = 0;
    for (struct span *it = state->blank.all; it < state->blank.all + state->blank.count; it++) {
        char *at = it->start;
        while (state->touched_pages < MOST_CLEARED && (at = next_page(at, it->end, 1)) < it->end) {
            char *end = next_page(at, it->end, 0);
            add(&state->touched, at, end);
            state->touched_pages += (end - at) / PAGE;
            at = end;
        }
    }
}

/* Zeroes the blank pages that runs have touched. Returns whether it gave them back to the kernel,
 * which is slow enough that the next run must not be charged for it. */
static int clear_blank(long faults) {
    /* No page is touched for the first time without a fault. */
    if (faults != state->faults) find_touched();
    state->faults = faults;
    state->cleared_pages += state->touched_pages;
    int is_given_back = state->cleared_pages >= MOST_CLEARED;
    struct spans *spans = is_given_back ? &state->blank : &state->touched;
    for (struct span *it = spans->all; it < spans->all + spans->count; it++) {
        if (is_given_back) syscall(SYS_madvise, it->start, it->end - it->start, MADV_DONTNEED);
        else memset(it->start, 0, it->end - it->start);
    }
    if (is_given_back) state->touched.count = state->touched_pages = state->cleared_pages = 0;
    return is_given_back;
}

static _Noreturn void end_run(int status) {
    struct rusage used;
    syscall(SYS_getrusage, RUSAGE_SELF, &used);
    uint64_t result[] = {status, micros(&used) - state->run_began, used.ru_maxrss};
    if (state->has_changed_more) {
        state->has_changed_more = 0;
        syscall(SYS_close_range, 3, REQUESTS - 1, 0);
        set_streams();
        syscall(SYS_brk, state->heap_end);
    }
    if (clear_blank(used.ru_minflt + used.ru_majflt)) syscall(SYS_getrusage, RUSAGE_SELF, &used);
    state->run_began = micros(&used);
    copy_saved(1);
    reply(result, 3);
    _longjmp(state->start, 1);
}

static void on_system_call(int signal, siginfo_t *call, void *context) {
    (void)signal;
    greg_t *cpu = ((ucontext_t *)context)->uc_mcontext.gregs;
    struct rusage used;
    switch (call->si_syscall) {
    case SYS_exit_group:
        end_run((cpu[REG_RDI] & 0xFF) << 8);
    case SYS_clock_gettime:
        /* `clock()` starts from zero in each run. */
        syscall(SYS_getrusage, RUSAGE_SELF, &used);
        uint64_t spent = micros(&used) - state->run_began;
        *(struct timespec *)cpu[REG_RSI] = (struct timespec){spent / 1000000, spent % 1000000 * 1000};
        cpu[REG_RAX] = 0;
        return;
    case SYS_brk: case SYS_openat: case SYS_close: case SYS_dup: case SYS_dup2: case SYS_dup3:
        state->has_changed_more = 1;
        cpu[REG_RAX] = syscall(call->si_syscall, cpu[REG_RDI], cpu[REG_RSI], cpu[REG_RDX], cpu[REG_R10]);
        return;
    default:
        give_up();
    }
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_##action)
#define IF(value, action) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1), RETURN(action)
#define ALLOW(call) IF(SYS_##call, ALLOW)

static void trap_system_calls(void) {
    stack_t stack = {.ss_sp = state->signal_stack, .ss_size = sizeof state->signal_stack};
    struct sigaction action = {.sa_sigaction = on_system_call};
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    struct sock_filter rules[] = {
        LOAD(nr),
        ALLOW(read), ALLOW(write), ALLOW(readv), ALLOW(writev), ALLOW(pread64), ALLOW(lseek),
        ALLOW(fstat), ALLOW(newfstatat), ALLOW(access), ALLOW(ioctl),
        /* What the C library asks as it goes, `abort`, and the return from our handler. */
        ALLOW(futex), ALLOW(getrandom), ALLOW(sysinfo), ALLOW(time), ALLOW(gettimeofday),
        ALLOW(getpid), ALLOW(gettid), ALLOW(tgkill), ALLOW(rt_sigprocmask), ALLOW(rt_sigreturn),
        LOAD(instruction_pointer),
        IF((uint32_t)(uintptr_t)gridproof_called, ALLOW),
        LOAD(nr),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 1, 0), RETURN(TRAP),
        LOAD(args[0]),
        IF(CLOCK_PROCESS_CPUTIME_ID, TRAP), IF(CLOCK_THREAD_CPUTIME_ID, TRAP),
        RETURN(ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    if (syscall(SYS_sigaltstack, &stack, NULL) < 0 || sigaction(SIGSYS, &action, NULL) < 0 ||
        prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) < 0 ||
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter) < 0) {
        give_up();
    }
}

/* Does once what each run would do first: it starts the heap, and builds C++'s standard streams. */
static void warm_up(void) {
    extern void open_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
    extern void leave_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));
    void *volatile block = malloc(1);
    if (open_streams && leave_streams) {
        open_streams(block);
        leave_streams(block);
    }
    free(block);
}

/* Returns once for each run, since `end_run` jumps back here. The program then starts anew. */
static void serve_by_resetting(void) {
    state = shared_memory(sizeof *state);
    warm_up();
    trap_system_calls();
    sort_memory();
    if (_setjmp(state->start) == 0) {
        copy_saved(0);
        struct rusage used;
        syscall(SYS_getrusage, RUSAGE_SELF, &used);
        state->run_began = micros(&used);
        reply((uint64_t[]){0}, 1);
    }
    await_request(state->request);
}
#else
static void serve_by_resetting(void) { give_up(); }
#endif

static void move_descriptor(long from, int to) {
    if (syscall(SYS_dup3, from, to, O_CLOEXEC) < 0) give_up();
    if (from > 2) syscall(SYS_close, from);
}

/* glibc hands each initialiser the arguments of `main`, and other libraries do not. */
__attribute__((constructor(101))) static void serve(int count, char **words) {
    char *way = getenv("GRIDPROOF_WORKER");
    if (!way || !*way) return;
    int is_reset = *way == 'r';
    *way = 0; /* A program that starts itself again is no worker then. */
#ifndef __GLIBC__
    give_up();
#endif
    argument_count = count;
    arguments = words;
    move_descriptor(0, REQUESTS);
    move_descriptor(1, REPLIES);
    const char *names[] = {"GRIDPROOF_STDIN", "GRIDPROOF_STDOUT", "GRIDPROOF_STDERR"};
    for (int stream = 0; stream < 3; stream++) {
        int flags = stream == 0 ? O_RDONLY : O_WRONLY | O_APPEND;
        move_descriptor(syscall(SYS_openat, AT_FDCWD, getenv(names[stream]), flags), STREAMS + stream);
    }
    set_streams();
    if (is_reset) serve_by_resetting();
    else serve_by_forking();
    errno = 0;
}
#endif
