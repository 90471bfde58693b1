// The plain twin of the walk in hdl/rho_core.v (Miele's thesis, 5.1), and what the host does between two
// turns of a walk on a core. It is the rule of rho::Cycles::escape, but reads index and sign from
// Montgomery's form.
#pragma once

#include <functional>

#include "analysis/fpga/link.hpp"
#include "analysis/rho/campaign.hpp"

namespace lanewise::fpga {

using dlp::Search;
using rho::Place;

struct Walker {
    Place place;
    bool flag = false;  ///< Whether its next pass takes the second table.

    /// Walkers at one spot go on together.
    [[nodiscard]] bool meets(const Walker& other) const {
        return flag == other.flag && place.element == other.place.element;
    }
};

/// The multiples of one point, at one addition for each byte of the factor.
class Multiples {
public:
    Multiples(const dlp::Group& group, dlp::Element point, const Integer& bound);

    /// For a factor from 0 to the bound.
    [[nodiscard]] dlp::Element times(const Integer& factor) const;

private:
    dlp::Group group_;
    std::vector<std::array<dlp::Element, 256>> by_byte_;
};

class Walk {
public:
    /// For a search in a whole group on an elliptic curve, whose p and order have at most the design's bits.
    /// It calls `pulse` for each row that it draws.
    Walk(const Search& search, const Design& design, const rho::Plan& plan,
         const std::function<void()>& pulse = {});

    /// What a device needs before any walk.
    [[nodiscard]] std::vector<Packet> setup() const;

    /// Another at each call.
    [[nodiscard]] Walker fresh() { return {draw()}; }

    [[nodiscard]] Packet start(const Walker& walker, uint32_t passes) const;
    [[nodiscard]] Walker walker_in(const Packet& report) const;

    /// Whether its point is the one that its factors give.
    [[nodiscard]] bool is_true(const Place& place) const;

    /// Returns false, and leaves it as it is, if the denominator is zero.
    [[nodiscard]] bool pass(Walker& walker) const;

    /// The double of the least point of its cycle, if it is in a short one.
    [[nodiscard]] std::optional<Walker> way_out(const Walker& walker) const;

private:
    [[nodiscard]] Place draw();
    [[nodiscard]] dlp::Element element_at(const Integer& a, const Integer& b) const;
    [[nodiscard]] Place with_odd_y(const Place& place) const;
    [[nodiscard]] Place sum(const Place& one, const Place& other) const;
    [[nodiscard]] Integer montgomery(const Integer& number) const;
    [[nodiscard]] Integer x_of(const Place& place) const;
    [[nodiscard]] uint64_t index_of(const Place& place) const;
    [[nodiscard]] std::array<Integer, 4> numbers_of(const Place& place) const;

    Search search_;
    rho::Plan plan_;
    unsigned bits_;
    Integer radix_inverse_;
    Multiples bases_;
    Multiples targets_;
    dlp::Draws draws_;
    std::array<std::vector<Place>, 2> tables_;
};

}  // namespace lanewise::fpga
