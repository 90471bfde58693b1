// Regroups waiting numbers by level and size, so that every lane of a vector does the same work.
#pragma once

#include <map>

#include "analysis/factor/curves.hpp"
#include "analysis/factor/device.hpp"

namespace lanewise::factor {

struct Attempt {
    Level level;
    uint32_t curve;
};

/// The attempts that were made, by method and by the bits of their kernel. 0 bits stands for GMP.
struct Usage {
    struct Entry {
        uint64_t attempts = 0;
        double seconds = 0;
    };

    std::map<std::pair<Method, size_t>, Entry> entries;

    void operator+=(const Usage& other);
};

/// Divides n by what an attempt has found. Throws Error if a faulty device has given no divisor.
void divide_out(Integer& n, const Integer& divisor);

class Queue {
public:
    using Report = std::function<void(uint32_t ticket, const Integer& result)>;

    explicit Queue(Device& device);

    /// The odd n stays as it is, and where it is, until its ticket is reported.
    void add(uint32_t ticket, const Integer& n, Attempt attempt);

    [[nodiscard]] size_t waiting() const { return waiting_; }
    [[nodiscard]] bool hungry() const { return waiting_ < device_.appetite(); }

    /// How many attempts on n take as long as one.
    [[nodiscard]] size_t width_for(const Integer& n) const;

    /// Runs the attempts that fill whole vectors; or all of them, if `all` is set or none does. `report` may
    /// add more. No result depends on what else was waiting.
    void run(bool all, const Report& report);

    /// Since the last call.
    [[nodiscard]] Usage take_usage() { return std::exchange(usage_, {}); }

private:
    struct Request {
        const Integer* n;
        uint32_t ticket;
        uint32_t curve;
    };

    [[nodiscard]] size_t size_of(const Integer& n) const;
    void gather(bool all);
    void take(std::vector<Request>& from, size_t count);
    void pack();
    void count(Level level, size_t bits, size_t attempts, double seconds);

    Device& device_;
    std::span<const Size> sizes_;
    std::array<std::array<std::vector<Request>, max_sizes>, levels.size()> groups_;
    std::vector<std::pair<Level, Request>> wide_;
    size_t waiting_ = 0;

    std::vector<Batch> batches_;
    std::vector<Request> running_;  // Those of all batches, in order.
    std::vector<uint64_t> tiles_;
    CurvePoint room_;
    Integer result_;
    Usage usage_;
};

}  // namespace lanewise::factor
