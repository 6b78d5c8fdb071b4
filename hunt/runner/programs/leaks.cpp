// Leaves behind what its input names, and prints what a fresh process would only if none of that
// is there from an earlier run. It names its process on stderr.
#include <sys/mman.h>
#include <unistd.h>

#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

static std::string way = [] {
    char word[32] = "";
    return std::scanf("%31s", word) == 1 ? word : "";
}();
static int zeroed, initialised = 5;
static thread_local int per_thread = 7;
static volatile char huge[200 << 20];
static struct Farewell {
    ~Farewell() { std::cout << "bye\n"; }
} farewell;

static int count_calls() {
    static std::vector<int> calls;
    calls.push_back(0);
    return calls.size();
}

static int descend(int depth) {
    volatile char frame[1000];
    frame[0] = 1;
    return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

int main(int count, char **words) {
    std::fprintf(stderr, "%d", getpid());
    if (way == "globals") std::cout << ++zeroed << ++initialised << ++per_thread << count_calls();
    if (way == "arguments") std::cout << count << words[count - 1];
    if (way == "srand") {
        std::cout << std::rand();
        std::srand(9);
    }
    if (way == "atexit") {
        std::atexit([] { std::puts("late"); });
        std::exit(0);
    }
    if (way == "unflushed") {
        std::printf("lost");
        _Exit(0);
    }
    if (way == "unread") std::cout << std::getchar() << std::getchar();
    if (way == "iostream") {
        std::ios::sync_with_stdio(false);
        std::cout << 255 << std::hex << 255;
    }
    if (way == "array") {
        for (size_t at = 0; at < sizeof huge; at += 1000003) zeroed += ++huge[at];
        std::cout << zeroed;
    }
    if (way == "heap") {
        for (size_t size = 8; size < 64 << 20; size *= 8) {
            volatile char *block = static_cast<char *>(std::malloc(size));
            std::cout << int(block[size - 1]++);
        }
    }
    if (way == "stack") std::cout << descend(5000);
    if (way == "rounding") {
        std::cout << (std::fegetround() == FE_TONEAREST);
        std::fesetround(FE_UPWARD);
    }
    if (way == "clock") {
        std::cout << (std::clock() < CLOCKS_PER_SEC / 50);
        while (std::clock() < CLOCKS_PER_SEC / 200) {}
    }
    if (way == "files") {
        std::cout << !std::fopen("left", "r") << fileno(std::fopen("left", "w")) << std::flush;
        if (!std::freopen("elsewhere", "w", stdout)) return 1;
    }
    if (way == "thread") std::thread([] { std::cout << ++zeroed; }).join();
    if (way == "signal") std::cout << (std::signal(SIGUSR1, SIG_IGN) == SIG_DFL);
    if (way == "mmap") std::cout << *static_cast<char *>(mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, 0, 0));
    if (way == "abort") std::abort();
    if (way == "status") return 3;
}
