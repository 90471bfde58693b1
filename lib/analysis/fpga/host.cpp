#include "analysis/fpga/host.hpp"

#include <cmath>

#include "analysis/fpga/walk.hpp"
#include "analysis/rho/point_store.hpp"
#include "base/fail.hpp"

namespace lanewise::fpga {
namespace {

using namespace arith;

/// One report in so many is checked, which costs as much as some dozen steps.
constexpr uint64_t audit_interval = 64;

/// Packets over a link.
class Line {
public:
    Line(Link& link, unsigned bits) : link_(link), bits_(bits) { link.reset(); }

    void send(const Packet& packet) { packet.append_to(to_device_, bits_); }

    /// Nothing if a moment of waiting brings none.
    [[nodiscard]] std::optional<Packet> receive() {
        if (std::optional<Packet> packet = Packet::take_from(from_device_, bits_)) {
            return packet;
        }
        link_.exchange(to_device_, from_device_);
        return std::nullopt;
    }

private:
    Link& link_;
    unsigned bits_;
    std::deque<uint64_t> to_device_;
    std::deque<uint64_t> from_device_;
};

struct DeviceStatus {
    uint64_t passes;
    uint64_t slots;
    uint64_t queue;

    explicit DeviceStatus(const Packet& reply)
        : passes(reply.numbers[0].get_ui() | reply.numbers[1].get_ui() << 32),
          slots(reply.numbers[2].get_ui()),
          queue(reply.numbers[3].get_ui()) {}
};

/// The distinguished points with their factors. The core drops no factors, so nothing needs a replay.
class Meetings {
public:
    Meetings(const Search& search, uint64_t memory)
        : search_(search), words_(words_of(search.size).size), store_(store_bytes(search, memory)) {}

    /// The points that it keeps at the least.
    [[nodiscard]] static uint64_t room(const Search& search, uint64_t memory) {
        return store_bytes(search, memory) / rho::PointStore::point_bytes;
    }

    [[nodiscard]] uint64_t size() const { return store_.size(); }

    /// Returns the logarithm, if the point has come before with other factors. Every reported y is odd, so
    /// equal x means equal points.
    [[nodiscard]] std::optional<Integer> add(const Place& place) {
        const uint64_t known = size();
        const std::optional<uint64_t> earlier =
            store_.add({known, rho::fingerprint_of(place.element.fingerprint(), 0)});
        for (size_t i = 0; size() > known && i < 2 * words_; ++i) {
            factors_.push_back(words_of(i < words_ ? place.a : place.b).at_bit(64 * (i % words_)));
        }
        if (!earlier || factor(2 * *earlier + 1) == place.b) {
            return std::nullopt;
        }
        const Integer k =
            divide_mod(factor(2 * *earlier) - place.a, place.b - factor(2 * *earlier + 1), search_.size);
        return search_.is_answer(k) ? std::optional(k) : std::nullopt;
    }

private:
    /// A full store has a record in nearly every slot, and each word of the order needs as much again for
    /// factors.
    [[nodiscard]] static uint64_t store_bytes(const Search& search, uint64_t memory) {
        return memory / (1 + words_of(search.size).size);
    }

    [[nodiscard]] Integer factor(size_t index) const {
        std::vector<uint64_t> digits(words_);
        std::copy_n(factors_.begin() + static_cast<ptrdiff_t>(index * words_), words_, digits.begin());
        return from_words(digits);
    }

    const Search& search_;
    size_t words_;
    rho::PointStore store_;
    std::deque<uint64_t> factors_;
};

/// One search on a device.
class Run {
public:
    Run(Host& host, Line& line, const Search& search, const rho::Plan& plan,
        const std::function<void()>& pulse)
        : tally_(host.tally),
          line_(line),
          walk_(search, host.design, plan, pulse),
          meetings_(search, host.wishes.memory),
          passes_(static_cast<uint32_t>(std::min<double>(
              host.wishes.check_interval ? static_cast<double>(*host.wishes.check_interval)
                                         : passes_between_checks(static_cast<double>(plan.indices())),
              UINT32_MAX))) {}

    /// Their first turns have different lengths, so that they come back one at a time.
    void launch(uint64_t walks) {
        for (const Packet& packet : walk_.setup()) {
            line_.send(packet);
        }
        for (uint64_t i = 0; i < walks; ++i) {
            line_.send(walk_.start(walk_.fresh(), static_cast<uint32_t>(passes_ - passes_ * i / walks)));
        }
    }

    [[nodiscard]] std::optional<Integer> take(const Packet& report) {
        const Walker walker = walk_.walker_in(report);
        if (reports_++ % audit_interval == 0 && !walk_.is_true(walker.place)) {
            fail(Fault::system, "the device has reported a point that its factors do not give");
        }
        if ((report.kind & Packet::singular) != 0) {
            ++tally_.replaced;
            line_.send(walk_.start(walk_.fresh(), passes_));
        }
        if ((report.kind & Packet::spent) != 0) {
            const std::optional<Walker> outside = walk_.way_out(walker);
            ++tally_.checks;
            tally_.escapes += outside ? 1 : 0;
            line_.send(walk_.start(outside.value_or(walker), passes_));
        }
        if ((report.kind & Packet::distinguished) == 0) {
            return std::nullopt;
        }
        ++tally_.points;
        return meetings_.add(walker.place);
    }

    [[nodiscard]] uint64_t points() const { return meetings_.size(); }

private:
    Tally& tally_;
    Line& line_;
    Walk walk_;
    Meetings meetings_;
    uint32_t passes_;
    uint64_t reports_ = 0;
};

DeviceStatus first_status(Line& line) {
    line.send({Packet::status});
    std::optional<Packet> reply;
    while (!reply) {
        reply = line.receive();
    }
    return DeviceStatus(*reply);
}

}  // namespace

double steps_to_cycle(double rows) {
    return 4 * rows * rows * rows / (rows - 1);
}

double passes_between_checks(double rows) {
    return std::ceil(steps_to_cycle(rows) / 50);
}

/// Making the tables and finishing the last trails should each be a small part of the work, and memory
/// should last for a few times the mean.
rho::Plan Host::plan_for(const Search& search, uint64_t walks) const {
    const double bits = log_two(search.size) / 2;
    const auto within = [](double wanted, double least, double most) {
        return static_cast<unsigned>(std::min(std::max(wanted, least), most));
    };
    // The marks must lie below the top of p, and longer trails would run into themselves.
    const double most_marks =
        std::min({static_cast<double>(bit_length(search.group.p)) - design.index_bits - 1, bits - 7,
                  static_cast<double>(design.mark_bits)});
    const double by_memory = bits + 2 - std::log2(Meetings::room(search, wishes.memory));
    return {.seed = wishes.seed.value_or(0),
            .automorphisms = 2,
            .index_bits = static_cast<unsigned>(
                wishes.index_bits.value_or(within(bits - 9, min_index_bits + 2, design.index_bits))),
            .mark_bits = within(wishes.mark_bits ? static_cast<double>(*wishes.mark_bits)
                                                 : std::max({bits - 5 - std::log2(walks), 3.0, by_memory}),
                                0, std::max(most_marks, 0.0)),
            .history = 1,
            .cycles = rho::Cycles::escape};
}

Integer Host::operator()(const Search& search) {
    Line line(link, design.bits);
    const DeviceStatus device = first_status(line);
    const rho::Plan plan = plan_for(search, device.slots);
    rho::Status status = {.expected = rho::expected_steps(search, plan, static_cast<double>(device.slots)),
                          .fresh_steps = tally.passes};
    const auto pulse = [&] {
        if (watch && !watch(status)) {
            throw rho::Interruption{status};
        }
    };
    Run run(*this, line, search, plan, pulse);

    // The spare walks fill the slots of those that are on their way to the host and back.
    run.launch(device.slots + std::min(design.cores + 16 + device.slots / 8, device.queue));

    const uint64_t earlier = tally.passes;
    std::optional<Integer> answer;
    for (line.send({Packet::status});;) {
        const std::optional<Packet> reply = line.receive();
        if (!reply) {
            if (!answer) {
                pulse();
            }
        } else if (reply->kind == Packet::status) {
            status.steps = DeviceStatus(*reply).passes;
            status.fresh_steps = tally.passes = earlier + status.steps;
            status.points = run.points();
            if (answer) {
                return *answer;
            }
            line.send({Packet::status});
        } else if (!answer) {
            answer = run.take(*reply);
        }
    }
}

}  // namespace lanewise::fpga
