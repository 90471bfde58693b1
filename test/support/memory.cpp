// What an operation takes from the heap and the stack, and what it leaves there.
#include "support/memory.hpp"

#include <malloc.h>
#include <ucontext.h>

#include <algorithm>
#include <cstdlib>

#include "lanewise/bytes.hpp"

namespace lanewise::test {
namespace {

thread_local std::ptrdiff_t held = 0;
thread_local std::ptrdiff_t most_held = 0;

/// Runs the body on a stack that is filled with one byte, and returns that stack.
Bytes stack_after(const std::function<void()>& body, std::uint8_t fill) {
    static const std::function<void()>* running = nullptr;
    running = &body;
    Bytes stack(std::size_t{1} << 20, fill);
    ucontext_t outer{};
    ucontext_t inner{};
    getcontext(&inner);
    inner.uc_stack = {.ss_sp = stack.data(), .ss_flags = 0, .ss_size = stack.size()};
    inner.uc_link = &outer;
    makecontext(
        &inner, [] { (*running)(); }, 0);
    swapcontext(&outer, &inner);
    return stack;
}

}  // namespace

bool leaves_stack_clean(const std::function<void()>& body) {
    if (LANEWISE_SANITIZED) {
        body();
        return true;
    }
    // The calls that come last leave a few words, near the top and just below what they wipe.
    const Bytes stack = stack_after(body, 0);
    const ByteView deep = ByteView(stack).first(stack.size() - 4096);
    return std::ssize(deep) - std::ranges::count(deep, 0) < 128;
}

bool leaves_on_stack(const std::function<void()>& body, ByteView secret) {
    if (LANEWISE_SANITIZED) {
        body();
        return false;
    }
    const Bytes stack = stack_after(body, 0);
    for (size_t at = 0; at + 8 <= secret.size(); at += 8) {
        if (as_text(stack).find(as_text(secret).substr(at, 8)) != std::string_view::npos) {
            return true;
        }
    }
    return false;
}

Footprint footprint_of(const std::function<void()>& body) {
    if (LANEWISE_SANITIZED) {
        body();
        return {1, 1};
    }
    std::ptrdiff_t heap = 0;
    const Bytes stack = stack_after(
        [&] {
            held = most_held = 0;
            body();
            heap = most_held;
        },
        0xa5);
    return {heap, stack.end() - std::ranges::find_if(stack, [](std::uint8_t byte) { return byte != 0xa5; })};
}

}  // namespace lanewise::test

#if !LANEWISE_SANITIZED

void* operator new(std::size_t size) {
    using lanewise::test::held;
    void* const block = std::malloc(std::max<std::size_t>(size, 1));
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    held += static_cast<std::ptrdiff_t>(malloc_usable_size(block));
    lanewise::test::most_held = std::max(lanewise::test::most_held, held);
    return block;
}

void operator delete(void* block) noexcept {
    lanewise::test::held -= static_cast<std::ptrdiff_t>(malloc_usable_size(block));
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    operator delete(block);
}

#endif
