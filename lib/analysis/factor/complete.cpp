#include "analysis/factor/complete.hpp"

#include <algorithm>

#include "analysis/factor/trial_division.hpp"
#include "arith/primality.hpp"

namespace lanewise::factor {

Completer::Completer(Device& device, std::function<void(const Factors&)> report)
    : queue_(device), report_(std::move(report)), schedules_({trial_bits}) {}

void Completer::add(size_t label, const Integer& n) {
    const uint32_t index = owners_.take();
    Owner& owner = owners_[index];
    owner.label = label;
    owner.number = rest_ = n;
    owner.small.clear();
    owner.large.clear();
    owner.open = 1;
    if (n > 1) {
        divide_by_small_primes(rest_, owner.small);
        open(index, rest_, 1, {});
    }
    close(index);
    while (!queue_.hungry()) {
        queue_.run(false, std::bind_front(&Completer::receive, this));
    }
}

bool Completer::advance() {
    if (queue_.waiting() == 0) {
        return false;
    }
    queue_.run(false, std::bind_front(&Completer::receive, this));
    return true;
}

void Completer::open(uint32_t owner, const Integer& n, uint32_t exponent, Effort effort) {
    if (n == 1) {
        return;
    }
    if (is_prime_by_size(n)) {
        return accept(owner, n, exponent);
    }
    const uint32_t ticket = pieces_.take();
    Piece& piece = pieces_[ticket];
    piece.n = n;
    piece.divisor = 1;
    piece.owner = owner;
    piece.exponent = exponent;
    piece.effort = effort;
    piece.composite = piece.no_power = false;
    ++owners_[owner].open;
    ++open_pieces_;
    queue_.add(ticket, piece.n, {fermat_level, 0});
}

void Completer::close(uint32_t index) {
    Owner& owner = owners_[index];
    if (--owner.open == 0) {
        std::ranges::sort(owner.small);
        std::ranges::sort(owner.large);
        report_(owner);
        owners_.give_back(index);
    }
}

void Completer::accept(uint32_t owner, const Integer& prime, uint32_t exponent) {
    if (prime.fits_ulong_p()) {
        owners_[owner].small.insert(owners_[owner].small.end(), exponent, prime.get_ui());
    } else {
        owners_[owner].large.insert(owners_[owner].large.end(), exponent, prime);
    }
}

void Completer::retire(uint32_t ticket) {
    --open_pieces_;
    close(pieces_[ticket].owner);
    pieces_.give_back(ticket);
}

void Completer::receive(uint32_t ticket, const Integer& result) {
    Piece& piece = pieces_[ticket];
    if (!piece.composite) {
        if (result == 1 && arith::is_probable_prime(piece.n)) {
            accept(piece.owner, piece.n, piece.exponent);
            return retire(ticket);
        }
        piece.composite = true;
        return attack(ticket);
    }
    if (result != 1 && result != piece.n) {
        piece.divisor = result;
    }
    if (--piece.pending != 0) {
        return;
    }
    if (piece.divisor == 1) {
        return attack(ticket);
    }
    // The divisor's primes came together, so they start again with the smallest bounds.
    divide_out(piece.n, piece.divisor);
    open(piece.owner, piece.divisor, piece.exponent, {0, piece.effort.curve, piece.effort.p_minus_one});
    open(piece.owner, piece.n, piece.exponent, piece.effort);
    retire(ticket);
}

/// When there are too few pieces to fill a vector, each gets several curves.
void Completer::attack(uint32_t ticket) {
    Piece& piece = pieces_[ticket];
    if (!piece.no_power && piece.effort.suspects_power()) {
        if (const size_t degree = arith::take_root(piece.n); degree > 1) {
            open(piece.owner, piece.n, piece.exponent * static_cast<uint32_t>(degree),
                 {0, piece.effort.curve});
            return retire(ticket);
        }
        piece.no_power = true;
    }
    const Attempt attempt = piece.effort.next(schedules_.of(piece.n));
    queue_.add(ticket, piece.n, attempt);
    piece.pending = 1;
    if (open_pieces_ < tile_lanes && levels[attempt.level].method == Method::ecm) {
        for (; piece.pending < queue_.width_for(piece.n) / open_pieces_; ++piece.pending) {
            queue_.add(ticket, piece.n, piece.effort.again(attempt));
        }
    }
}

}  // namespace lanewise::factor
