// A function of XOR and AND gates on arrays of vectors, and its C++. Only the build's generators use it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/compiler.hpp"

namespace lanewise::arith {

/// It reads the arrays a and b, and writes `out`. First it makes the operands of all its calls, then the
/// calls, and then the rest. Equal gates are made once, and those that no output needs are left out.
class Routine {
public:
    using Wire = size_t;
    using Wires = std::vector<Wire>;
    static constexpr Wire zero = 0;

    explicit Routine(std::string name) : name_(std::move(name)) {}

    [[nodiscard]] Wires array(const std::string& name, size_t size, size_t first = 0);
    [[nodiscard]] Wire sum(Wire a, Wire b) { return gate('^', a, b); }
    [[nodiscard]] Wire both(Wire a, Wire b) { return gate('&', a, b); }

    /// The operands depend on no other call. With `at`, the results lie in `out` until they are replaced.
    [[nodiscard]] Wires call(const Routine& callee, const Wires& a, const Wires& b, std::optional<size_t> at);

    /// These are computed next, so that few values are alive at once.
    void settle(const Wires& wires) { order_.insert(order_.end(), wires.begin(), wires.end()); }

    /// Those that are `stride` apart are computed together.
    void finish(const Wires& outputs, size_t stride = 1);

    [[nodiscard]] const std::string& name() const { return name_; }

    /// With those of its calls.
    [[nodiscard]] size_t gates() const;

    /// A template over a lane type, after those of the callees that are not yet among `written`.
    void write(std::ostream& out, std::vector<std::string>& written) const;

private:
    struct Node {
        char operation = 0;  ///< Or 0 for an element of an array.
        Wire a = zero, b = zero;
        std::string array = {};
        size_t index = 0;
    };

    struct Call {
        const Routine* callee;
        Wires operands[2];
        Wires results;
    };

    class Writer;

    [[nodiscard]] Wire gate(char operation, Wire a, Wire b);
    [[nodiscard]] std::vector<bool> needed() const;

    std::string name_;
    std::vector<Node> nodes_ = {{}};
    std::map<std::tuple<char, Wire, Wire>, Wire> made_;
    std::vector<Call> calls_;
    Wires order_;
    Wires outputs_;
};

}  // namespace lanewise::arith
