#include "analysis/cofactor/lines.hpp"

#include <algorithm>
#include <charconv>

#include "io/text.hpp"

namespace lanewise::cofactor {
namespace {

/// Each function returns whether it has found what it wants, and skips the blanks after that.
class Cursor {
public:
    explicit Cursor(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool at_end() const { return rest_.empty() || rest_[0] == '#'; }
    [[nodiscard]] bool at(char c) const { return rest_.starts_with(c); }

    bool mark(char c) { return at(c) && skip(1); }

    template <class T>
    bool number(T& value, int base = 10) {
        const auto [stop, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value, base);
        const auto size = static_cast<size_t>(stop - rest_.data());
        return error == std::errc() && !rest_.substr(size).starts_with('-') && skip(size);
    }

    bool number(Integer& value) {
        const auto size = static_cast<size_t>(
            std::ranges::find_if(rest_, [](char c) { return c < '0' || c > '9'; }) - rest_.begin());
        return size != 0 && arith::read_digits(value, rest_.substr(0, size)) && skip(size);
    }

    bool primes(std::vector<uint64_t>& list) {
        if (at(':') || at_end()) {
            return true;
        }
        while (number(list.emplace_back(), 16) && list.back() != 0) {
            if (!mark(',')) {
                return true;
            }
        }
        return false;
    }

private:
    bool skip(size_t size) {
        while (size < rest_.size() && (rest_[size] == ' ' || rest_[size] == '\t')) {
            ++size;
        }
        rest_.remove_prefix(size);
        return true;
    }

    std::string_view rest_;
};

template <class T>
void append_number(std::string& text, T value, int base) {
    std::array<char, 24> digits;
    text.append(
        digits.data(),
        static_cast<size_t>(std::to_chars(digits.begin(), digits.end(), value, base).ptr - digits.data()));
}

}  // namespace

std::string_view describe(Flaw flaw) {
    switch (flaw) {
        case Flaw::too_long:
            return "the line is too long";
        case Flaw::garbled_q:
            return "expected '# q = (q, rho, side)'";
        case Flaw::b_not_positive:
            return "b is not positive";
        case Flaw::zero_norm:
            return "a norm is zero";
        case Flaw::foreign_q:
            return "rho is no root of the polynomial modulo q";
        case Flaw::foreign_pair:
            return "q does not divide the norm";
        case Flaw::foreign_side_0:
            return "the factors of side 0 do not divide its norm";
        case Flaw::foreign_side_1:
            return "the factors of side 1 do not divide its norm";
        default:
            return "expected 'a b', 'a b cofactor0 cofactor1' or a raw line of YAFU, with a and b below 2^63";
    }
}

bool is_header(std::string_view line) {
    Cursor in(line);
    return in.mark('#') && in.mark('q') && in.mark('=') && in.at('(');
}

std::optional<SpecialQ> parse_header(std::string_view line) {
    Cursor in(line.substr(std::min(line.find('('), line.size())));
    SpecialQ q;
    const bool read = in.mark('(') && in.number(q.q) && in.mark(',') && in.number(q.rho) && in.mark(',') &&
                      in.number(q.side) && in.mark(')');
    return read && line.size() <= max_line_bytes && q.q > 1 && q.side < 2 ? std::optional(q) : std::nullopt;
}

std::string_view last_header(std::string_view text) {
    std::string_view last;
    for (size_t mark = text.find('#'); mark != std::string_view::npos;) {
        const size_t begin = text.rfind('\n', mark) + 1;
        const size_t end = text.find('\n', mark);
        const std::string_view line = io::trim(text.substr(begin, end - begin));
        last = is_header(line) ? line : last;
        mark = text.find('#', end);
    }
    return last;
}

Flaw parse_survivor(Survivor& survivor, std::string_view line) {
    if (line.size() > max_line_bytes) {
        return Flaw::too_long;
    }
    auto& [a, positive_b, cofactors, listed] = survivor;
    for (size_t side = 0; side < 2; ++side) {
        cofactors[side] = 0;
        listed[side].clear();
    }
    Cursor in(line);
    int64_t b = 0;
    bool read = false;
    if (line.find(':') < line.find('#')) {
        read = in.number(cofactors[0]) && in.mark(',') && in.number(cofactors[1]) && in.mark(':') &&
               in.number(a) && in.mark(',') && in.number(b) && in.mark(':') && in.primes(listed[0]) &&
               in.mark(':') && in.primes(listed[1]);
    } else if (in.number(a)) {
        in.mark(',');
        read = in.number(b) && (in.at_end() || (in.number(cofactors[0]) && in.number(cofactors[1])));
    }
    positive_b = static_cast<uint64_t>(b);
    return !read || !in.at_end() ? Flaw::garbled : b <= 0 ? Flaw::b_not_positive : Flaw::none;
}

void append_relation(std::string& text, int64_t a, uint64_t b,
                     const std::array<std::vector<uint64_t>, 2>& primes) {
    append_number(text, a, 10);
    text += ',';
    append_number(text, b, 10);
    for (const std::vector<uint64_t>& side : primes) {
        text += ':';
        for (const uint64_t prime : side) {
            append_number(text, prime, 16);
            text += ',';
        }
        if (!side.empty()) {
            text.pop_back();
        }
    }
    text += '\n';
}

}  // namespace lanewise::cofactor
