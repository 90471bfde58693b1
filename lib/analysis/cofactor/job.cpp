#include "analysis/cofactor/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "io/text.hpp"

namespace lanewise::cofactor {
namespace {

using namespace arith;

constexpr std::string_view decimal_digits = "0123456789";

Integer integer_of(std::string_view text) {
    const std::optional<Integer> value = text.size() <= 10'000 ? parse_integer(text) : std::nullopt;
    if (!value) {
        fail(Fault::bad_input, "'{}' is not a whole number", text.substr(0, 40));
    }
    return *value;
}

size_t exponent_of(std::string_view text) {
    const Integer exponent = integer_of(text);
    if (exponent < 0 || exponent > max_degree) {
        fail(Fault::bad_input, "the degree must be at most {}", max_degree);
    }
    return exponent.get_ui();
}

/// Such as "-3*x^2", "x" or "+7".
void add_term(Polynomial& f, std::string_view term) {
    const size_t x = term.find('x');
    std::string factor(term.substr(0, x));
    size_t exponent = 0;
    if (x != std::string_view::npos) {
        const std::string_view power = term.substr(x + 1);
        if (!power.empty() && !power.starts_with('^')) {
            fail(Fault::bad_input, "write the polynomial as a sum of terms like 3*x^2");
        }
        exponent = power.empty() ? 1 : exponent_of(power.substr(1));
        if (factor.ends_with('*')) {
            factor.pop_back();
        }
        factor += factor.empty() || factor == "+" || factor == "-" ? "1" : "";
    }
    f[exponent] += integer_of(factor);
}

/// A list of coefficients, or a sum of terms.
Polynomial parse_polynomial(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t'; });
    const bool listed = text.find(',') != std::string::npos;
    Polynomial f(max_degree + 1);
    for (size_t begin = 0, exponent = 0; begin < text.size(); ++exponent) {
        const size_t end = std::min(text.find_first_of(listed ? "," : "+-", begin + 1), text.size());
        const std::string_view part = std::string_view(text).substr(begin, end - begin);
        if (listed) {
            f[exponent_of(std::to_string(exponent))] = integer_of(part);
        } else {
            add_term(f, part);
        }
        begin = end + (listed ? 1 : 0);
    }
    return f;
}

void strip(Polynomial& f) {
    while (!f.empty() && f.back() == 0) {
        f.pop_back();
    }
}

/// Euclid's algorithm, which scales where it would divide.
bool share_a_root(Polynomial f, Polynomial g, const Integer& n) {
    for (;;) {
        for (Polynomial* each : {&f, &g}) {
            std::ranges::for_each(*each, [&](Integer& c) { c %= n; });
            strip(*each);
        }
        if (f.size() < g.size()) {
            f.swap(g);
        }
        if (g.empty()) {
            return f.size() > 1;
        }
        const Integer lead = f.back();
        for (size_t i = 0, shift = f.size() - g.size(); i < f.size(); ++i) {
            f[i] = f[i] * g.back() - (i < shift ? Integer(0) : lead * g[i - shift]);
        }
    }
}

/// The keys of a file, in lower case.
class Entries {
public:
    Entries(ByteView file, std::string_view name) : name_(name) {
        bool msieve = false;
        for (io::Lines lines(file); lines.next();) {
            const std::string_view line = lines.content();
            if (line.empty()) {
                continue;
            }
            const size_t end = std::min(line.find_first_of(":= \t"), line.size());
            std::string key(line.substr(0, end));
            std::ranges::transform(key, key.begin(), [](unsigned char c) { return std::tolower(c); });
            std::string_view value = io::trim(line.substr(end));
            const bool marked = value.starts_with(':') || value.starts_with('=');
            msieve = msieve || (entries_.empty() && key == "n" && !marked);
            if (msieve && key != "n" && key != "skew" && !is_numbered(key, "ra")) {
                return;  // Its factor base follows.
            }
            entries_[key].push_back({std::string(io::trim(value.substr(marked ? 1 : 0))), lines.number()});
        }
        if (file.size() >= max_job_bytes) {
            fail(Fault::bad_input, "{}: too large for a polynomial file", name);
        }
    }

    [[nodiscard]] bool has(const std::string& key) const { return entries_.contains(key); }

    /// Returns parse(value).
    template <class Parse>
    auto read(const std::string& key, Parse parse) const {
        const std::vector<Entry>& all = entries_.at(key);
        for (const Entry& other : all) {
            if (other.value != all[0].value) {
                fail(Fault::bad_input,
                     "{}:{}: {} has another value in line {}; keep one polynomial pair in the file", name_,
                     other.line, key, all[0].line);
            }
        }
        return located(fmt::format("{}:{}: {}", name_, all[0].line, key),
                       [&] { return parse(all[0].value); });
    }

    /// From the keys that are one of these letters and a number.
    [[nodiscard]] Polynomial coefficients(std::string_view letters) const {
        Polynomial f(max_degree + 1);
        for (const auto& entry : entries_) {
            if (const std::string& key = entry.first; is_numbered(key, letters)) {
                read(key, [&](std::string_view text) { f[exponent_of(key.substr(1))] = integer_of(text); });
            }
        }
        return f;
    }

private:
    struct Entry {
        std::string value;
        size_t line;
    };

    static bool is_numbered(std::string_view key, std::string_view letters) {
        return key.size() > 1 && letters.find(key[0]) != std::string_view::npos &&
               key.find_first_not_of(decimal_digits, 1) == std::string_view::npos;
    }

    std::string_view name_;
    std::map<std::string, std::vector<Entry>> entries_;
};

Polynomial polynomial_of(const Entries& entries, size_t side) {
    const std::string whole = fmt::format("poly{}", side);
    Polynomial f = entries.has(whole) ? entries.read(whole, parse_polynomial)
                                      : entries.coefficients(side == 0 ? "yr" : "cxa");
    strip(f);
    if (f.empty() && side == 0 && entries.has("m")) {
        f = {-entries.read("m", integer_of), 1};
    }
    Integer content = 0;
    std::ranges::for_each(f, [&](const Integer& c) { content = gcd(content, c); });
    std::ranges::for_each(f, [&](Integer& c) { c /= content; });
    return f;
}

/// GGNFS names its bounds by letter. It also knows the numbered names, but counts the sides the other way
/// round.
std::optional<uint64_t> bound_of(const Entries& entries, size_t index) {
    static const auto lettered = std::to_array<std::string>({"rlim", "alim", "lpbr", "lpba", "mfbr", "mfba"});
    static const auto marks = std::to_array<std::string>({"type", "lss", "q0", "qintsize", "m"});
    const auto has = [&](const std::string& key) { return entries.has(key); };
    const bool ggnfs = std::ranges::any_of(lettered, has) || std::ranges::any_of(marks, has);
    const std::string key = has(lettered[index]) ? lettered[index] : std::string(bound_ranges[index].name);
    if (!has(key)) {
        return std::nullopt;
    }
    return entries.read(key, [&, range = bound_ranges[index]](std::string_view text) {
        if (ggnfs && key != lettered[index]) {
            fail(Fault::bad_input,
                 "CADO-NFS and lasieve number the sides differently, and this file has keys of "
                 "both; write {} and {}, or give the flags",
                 lettered[index & ~size_t{1}], lettered[index | 1]);
        }
        const Integer value = integer_of(text);
        if (value < range.least || value > range.most) {
            fail(Fault::bad_input, "it must be from {} to {}", range.least, range.most);
        }
        return value.get_ui();
    });
}

}  // namespace

Job read_job(ByteView file, std::string_view name, const Bounds& given) {
    const Entries entries(file, name);
    const Integer n = entries.has("n") ? entries.read("n", integer_of) : 0;
    if (n < 2) {
        fail(Fault::bad_input, "{}: it has no n above 1; it should be a .poly, .job or .fb file", name);
    }
    if (entries.has("poly2")) {
        fail(Fault::bad_input, "{}: it has more than two polynomials", name);
    }
    const std::array<Polynomial, 2> f = {polynomial_of(entries, 0), polynomial_of(entries, 1)};
    for (size_t side = 0; side < 2; ++side) {
        if (f[side].size() < 2) {
            fail(Fault::bad_input, "{}: the polynomial of side {} ({}) is missing or constant", name, side,
                 side == 0 ? "Y0, Y1" : "c0, c1, ...");
        }
    }
    if (!share_a_root(f[0], f[1], n)) {
        fail(Fault::bad_input,
             "{}: the two polynomials have no common root modulo n; check for a lost digit or sign", name);
    }
    Bounds bounds = given;
    std::vector<std::string_view> missing;
    for (size_t i = 0; i < bounds.size(); ++i) {
        bounds[i] = bounds[i] ? bounds[i] : bound_of(entries, i);
        missing.insert(missing.end(), bounds[i] ? 0 : 1, bound_ranges[i].name);
    }
    if (!missing.empty()) {
        fail(Fault::bad_input, "{}: bounds are missing; give --{} as the siever had them", name,
             fmt::join(missing, ", --"));
    }
    return {{{f[0], *bounds[0], *bounds[2], *bounds[4]}, {f[1], *bounds[1], *bounds[3], *bounds[5]}}};
}

void compute_norm(Integer& norm, const Polynomial& f, int64_t a, uint64_t b, Integer& scratch) {
    Integer& power_of_b = scratch = b;
    norm = f.back();
    for (size_t i = f.size() - 1; i-- > 0;) {
        norm *= a;
        mpz_addmul(norm.get_mpz_t(), f[i].get_mpz_t(), power_of_b.get_mpz_t());
        power_of_b *= b;
    }
    norm = abs(norm);
}

}  // namespace lanewise::cofactor
