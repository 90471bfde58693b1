#include "routine.hpp"

#include <algorithm>
#include <ostream>

namespace lanewise::arith {

Routine::Wires Routine::array(const std::string& name, size_t size, size_t first) {
    Wires wires;
    for (size_t i = 0; i < size; ++i) {
        wires.push_back(nodes_.size());
        nodes_.push_back({.array = name, .index = first + i});
    }
    return wires;
}

Routine::Wire Routine::gate(char operation, Wire a, Wire b) {
    if (a == zero || b == zero) {
        return operation == '&' ? zero : a + b;
    }
    if (a == b) {
        return operation == '&' ? a : zero;
    }
    const auto [place, is_new] =
        made_.try_emplace({operation, std::min(a, b), std::max(a, b)}, nodes_.size());
    if (is_new) {
        nodes_.push_back({operation, a, b});
    }
    return place->second;
}

Routine::Wires Routine::call(const Routine& callee, const Wires& a, const Wires& b,
                             std::optional<size_t> at) {
    Wires results =
        array(at ? "out" : 'r' + std::to_string(calls_.size()), callee.outputs_.size(), at.value_or(0));
    calls_.push_back({&callee, {a, b}, results});
    return results;
}

void Routine::finish(const Wires& outputs, size_t stride) {
    outputs_ = outputs;
    for (size_t first = 0; first < stride; ++first) {
        for (size_t i = first; i < outputs.size(); i += stride) {
            order_.push_back(outputs[i]);
        }
    }
}

std::vector<bool> Routine::needed() const {
    std::vector<bool> marks(nodes_.size());
    const auto mark = [&](const Wires& wires) {
        std::ranges::for_each(wires, [&](Wire w) { marks[w] = true; });
    };
    mark(outputs_);
    for (const Call& call : calls_) {
        std::ranges::for_each(call.operands, mark);
    }
    for (Wire wire = nodes_.size(); wire-- > 0;) {
        if (marks[wire]) {
            mark({nodes_[wire].a, nodes_[wire].b});
        }
    }
    return marks;
}

size_t Routine::gates() const {
    const std::vector<bool> marks = needed();
    size_t count = 0;
    for (Wire wire = 0; wire < nodes_.size(); ++wire) {
        count += marks[wire] && nodes_[wire].operation != 0 ? 1U : 0U;
    }
    for (const Call& call : calls_) {
        count += call.callee->gates();
    }
    return count;
}

class Routine::Writer {
public:
    Writer(const Routine& routine, std::ostream& out)
        : routine_(routine), out_(out), needed_(routine.needed()), named_(routine.nodes_.size()) {}

    void write() {
        std::string calls;
        for (const Call& call : routine_.calls_) {
            const Node& first = routine_.nodes_[call.results[0]];
            if (first.array == "out") {
                std::ranges::for_each(call.results, [&](Wire w) { in_out_[routine_.nodes_[w].index] = w; });
            } else {
                out_ << "    V " << first.array << '[' << call.results.size() << "];\n";
            }
            calls += "    " + call.callee->name_ + "<L>(" + address(first);
            for (const Wires& operand : call.operands) {
                calls += ", " + pass(operand);
            }
            calls += ");\n";
        }
        for (const auto& [index, store] : operand_stores_) {
            const std::string value = value_of(store.second);
            out_ << "    " << store.first << '[' << index << "] = " << value << ";\n";
        }
        out_ << calls;
        named_.assign(named_.size(), false);  // No register outlives a call.
        prefix_ = 'u';
        for (size_t i = 0; i < routine_.outputs_.size(); ++i) {
            unstored_.emplace(routine_.outputs_[i], i);
        }
        for (const Wire wire : routine_.order_) {
            if (needed_[wire]) {
                store(wire, value_of(wire));
            }
        }
    }

private:
    static std::string address(const Node& node) { return node.array + " + " + std::to_string(node.index); }

    /// Returns the address of an operand, which may first need an array of its own.
    std::string pass(const Wires& operand) {
        const auto is_gap = [&](Wire a, Wire b) { return b != a + 1 || routine_.nodes_[b].operation != 0; };
        if (const Node& first = routine_.nodes_[operand[0]];
            !first.array.empty() && std::ranges::adjacent_find(operand, is_gap) == operand.end()) {
            return address(first);
        }
        std::string name = 's' + std::to_string(arrays_++);
        out_ << "    V " << name << '[' << operand.size() << "];\n";
        for (size_t i = 0; i < operand.size(); ++i) {
            operand_stores_.insert({i, {name, operand[i]}});
        }
        return name;
    }

    /// The arguments are read again at each use, since copies of them would only be spilled.
    std::string value_of(Wire wire) {
        const Node& node = routine_.nodes_[wire];
        std::string text = node.array + '[' + std::to_string(node.index) + ']';
        if (wire == zero || node.array == "a" || node.array == "b") {
            return wire == zero ? "V{}" : text;
        }
        std::string name = prefix_ + std::to_string(wire);
        if (!named_[wire]) {
            named_[wire] = true;
            if (node.operation != 0) {
                text = value_of(node.a);
                text += std::string{' ', node.operation, ' '} + value_of(node.b);
            }
            out_ << "    [[maybe_unused]] const V " << name << " = " << text << ";\n";
            store(wire, name);
        }
        return name;
    }

    /// To wherever it is an output. A result that lies there is read first.
    void store(Wire wire, const std::string& value) {
        for (auto place = unstored_.find(wire); place != unstored_.end(); place = unstored_.find(wire)) {
            const size_t index = place->second;
            unstored_.erase(place);
            const auto old = in_out_.find(index);
            if (old != in_out_.end() && old->second == wire) {
                continue;
            }
            if (old != in_out_.end() && needed_[old->second]) {
                (void)value_of(old->second);
            }
            out_ << "    out[" << index << "] = " << value << ";\n";
        }
    }

    const Routine& routine_;
    std::ostream& out_;
    std::vector<bool> needed_;
    std::vector<bool> named_;
    char prefix_ = 't';
    size_t arrays_ = 0;
    std::multimap<size_t, std::pair<std::string, Wire>> operand_stores_;
    std::multimap<Wire, size_t> unstored_;
    std::map<size_t, Wire> in_out_;
};

void Routine::write(std::ostream& out, std::vector<std::string>& written) const {
    if (std::ranges::count(written, name_) != 0) {
        return;
    }
    written.push_back(name_);
    for (const Call& call : calls_) {
        call.callee->write(out, written);
    }
    const bool has_b = std::ranges::count(nodes_, "b", &Node::array) != 0;
    out << "\n/// " << gates()
        << " gates.\ntemplate <class L, class V = typename L::Vec>\nLANEWISE_OUTLINED void " << name_
        << "(V* out, const V* a" << (has_b ? ", const V* b" : "") << ") {\n";
    Writer(*this, out).write();
    out << "}\n";
}

}  // namespace lanewise::arith
