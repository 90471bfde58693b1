// Factors many numbers completely, breadth first.
#pragma once

#include "analysis/factor/schedule.hpp"
#include "base/pool.hpp"

namespace lanewise::factor {

/// For one thread. Primes above 2^64 are probable ones, by arith::is_probable_prime.
class Completer {
public:
    struct Factors {
        size_t label;
        Integer number;
        std::vector<uint64_t> small;  ///< The primes, ascending, as often as they occur: those below 2^64,
        std::vector<Integer> large;   ///< and then the others.
    };

    /// `report` is called once for each number, as soon as it is done.
    Completer(Device& device, std::function<void(const Factors&)> report);

    /// For n >= 0. It works while enough is waiting.
    void add(size_t label, const Integer& n);

    /// Runs one round of attempts. Returns false if every number was done before.
    bool advance();

    [[nodiscard]] Usage take_usage() { return queue_.take_usage(); }

private:
    struct Owner : Factors {
        size_t open;
    };

    struct Piece {
        Integer n;
        Integer divisor;  ///< A proper one that this round has found, or 1.
        uint32_t owner;
        uint32_t exponent;
        uint32_t pending;  ///< Attempts in the queue.
        Effort effort;
        bool composite;
        bool no_power;
    };

    void open(uint32_t owner, const Integer& n, uint32_t exponent, Effort effort);
    void close(uint32_t index);
    void accept(uint32_t owner, const Integer& prime, uint32_t exponent);
    void retire(uint32_t ticket);
    void receive(uint32_t ticket, const Integer& result);
    void attack(uint32_t ticket);

    Queue queue_;
    std::function<void(const Factors&)> report_;
    Schedules schedules_;
    ObjectPool<Owner> owners_;
    ObjectPool<Piece> pieces_;
    size_t open_pieces_ = 0;
    Integer rest_;
};

}  // namespace lanewise::factor
