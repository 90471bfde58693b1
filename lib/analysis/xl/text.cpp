#include "analysis/xl/text.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/fail.hpp"
#include "io/text.hpp"

namespace lanewise::xl {
namespace {

std::optional<size_t> to_size(std::string_view text, int base) {
    size_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value, base);
    return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

/// In lower case, and without blanks.
std::string squeezed(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (!io::is_space(c) && io::no_break_space.find(c) == std::string_view::npos) {
            result += c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
        }
    }
    return result;
}

std::string_view shortened(std::string_view text) {
    return text.substr(0, 60);
}

bool is_hex(const Field& field) {
    return field.bits > 1;
}

std::string write_element(const Field& field, uint8_t value) {
    return is_hex(field) ? fmt::format("{:02x}", value) : std::to_string(value);
}

/// A line of the header may be one that we do not know and ignore. That must never befall a polynomial.
bool looks_like_polynomial(std::string_view line, size_t colon) {
    const std::string_view first_word = line.substr(0, line.find_first_of(" \t,:"));
    return line.ends_with(';') || line.find(';') < colon ||
           (first_word.size() <= 2 && to_size(first_word, 16));
}

class Reader {
public:
    explicit Reader(const Field* field) : field_(field) {}

    void take(std::string_view line) {
        if (line.empty() || line.starts_with("//") || line.find_first_not_of('*') == std::string_view::npos) {
            return;
        }
        const size_t colon = line.find(':');
        if (colon != std::string_view::npos && count_ == 0 && !looks_like_polynomial(line, colon)) {
            take_header(squeezed(line.substr(0, colon)), io::trim(line.substr(colon + 1)));
        } else {
            take_polynomial(line);
        }
    }

    [[nodiscard]] System finish() const {
        if (count_ == 0) {
            fail(Fault::bad_input, "there is no polynomial");
        }
        if (count_ < equations_.value_or(0)) {
            fail(Fault::bad_input, "the file ends after {} of its {} polynomials", count_, *equations_);
        }
        System system = {field_, *variables_, Matrix(count_, term_count(*variables_))};
        const size_t terms = system.polynomials.columns();
        for (size_t e = 0; e < count_; ++e) {
            std::copy_n(&coefficients_[e * terms], terms, system.polynomials[e]);
        }
        return system;
    }

private:
    void take_header(const std::string& key, std::string_view value) {
        const auto count = [&](size_t most) {
            const std::optional<size_t> number = to_size(value, 10);
            if (!number || *number == 0 || *number > most) {
                fail(Fault::bad_input, "\"{}\" is not a number from 1 to {}", shortened(value), most);
            }
            return *number;
        };
        if (key == "galoisfield") {
            const Field& named = parse_field(value);
            if (field_ != nullptr && field_ != &named) {
                fail(Fault::bad_input, "the field is GF({}) here, but GF({}) was given", named.order,
                     field_->order);
            }
            field_ = &named;
        } else if (key.starts_with("numberofvariables")) {
            variables_ = count(most_variables);
        } else if (key.starts_with("numberofpolynomials") || key.starts_with("numberofequations")) {
            equations_ = count(most_equations);
        } else if (key == "order" && !squeezed(value).starts_with("gradedreverselex") &&
                   squeezed(value) != "grevlex") {
            fail(Fault::bad_input, "the order must be graded reverse lex, not \"{}\"", shortened(value));
        }
    }

    void take_polynomial(std::string_view line) {
        if (field_ == nullptr) {
            fail(Fault::bad_input, "no header has named the field; give --field");
        }
        if (count_ == equations_.value_or(most_equations)) {
            fail(Fault::bad_input, "there are more than {} polynomials", count_);
        }
        // Without it, a file that is cut in its last number would pass.
        const bool is_closed = line.ends_with(';');
        const size_t found = take_coefficients(line.substr(0, line.size() - (is_closed ? 1 : 0)));
        for (size_t n = 1; !variables_ && n <= most_variables; ++n) {
            variables_ = term_count(n) == found ? std::optional(n) : std::nullopt;
        }
        if (!variables_) {
            fail(Fault::bad_input,
                 "no number of variables gives {} coefficients; there must be (n + 1)(n + 2) / 2", found);
        }
        if (found != term_count(*variables_)) {
            fail(Fault::bad_input, "there are {} coefficients, but {} variables need {}", found, *variables_,
                 term_count(*variables_));
        }
        if (std::exchange(was_closed_, is_closed) && !is_closed) {
            fail(Fault::bad_input, "the polynomial lacks its ';'");
        }
        ++count_;
    }

    size_t take_coefficients(std::string_view rest) {
        constexpr std::string_view separators = " \t,\xc2\xa0";
        size_t found = 0;
        for (size_t at = rest.find_first_not_of(separators); at < rest.size();) {
            const std::string_view word = rest.substr(at, rest.find_first_of(separators, at) - at);
            const std::optional<size_t> value = to_size(word, is_hex(*field_) ? 16 : 10);
            ++found;
            // The challenge's own files write some zeros as 31.
            if (!value || *value >= field_->order + (field_->order == 31 ? 1 : 0)) {
                fail(Fault::bad_input, "coefficient {} is \"{}\", but GF({}) has 0 to {}", found,
                     shortened(word), field_->order,
                     write_element(*field_, static_cast<uint8_t>(field_->order - 1)));
            }
            coefficients_.push_back(static_cast<uint8_t>(*value % field_->order));
            at = rest.find_first_not_of(separators, at + word.size());
        }
        return found;
    }

    const Field* field_;
    std::optional<size_t> variables_;
    std::optional<size_t> equations_;
    size_t count_ = 0;
    bool was_closed_ = false;
    Bytes coefficients_;
};

}  // namespace

const Field& parse_field(std::string_view text) {
    constexpr std::pair<std::string_view, size_t> others[] = {{"gf(2^4)", 16},
                                                              {"gf(2)[x]/x^4+x+1", 16},
                                                              {"gf(2)[x]/(x^4+x+1)", 16},
                                                              {"gf(2^8)", 256},
                                                              {"gf(2)[x]/x^8+x^4+x^3+x^2+1", 256},
                                                              {"gf(2)[x]/(x^8+x^4+x^3+x^2+1)", 256}};
    const std::string name = squeezed(text);
    for (const size_t order : {2, 16, 31, 256}) {
        const std::string number = std::to_string(order);
        if (name == number || name == "gf" + number || name == "gf(" + number + ")" ||
            std::ranges::count(others, std::pair(std::string_view(name), order)) != 0) {
            return field_of(order);
        }
    }
    fail(Fault::bad_input,
         "the field \"{}\" is unknown; there are GF(2), GF(31), GF(16) modulo x^4 + x + 1, and GF(256) "
         "modulo x^8 + x^4 + x^3 + x^2 + 1",
         shortened(text));
}

System read_system(ByteView file, std::string_view name, const Field* field) {
    Reader reader(field);
    io::Lines lines(file);
    size_t number = 1;
    while (lines.next()) {
        number = lines.number();
        located(fmt::format("{}:{}", name, number), [&] { reader.take(lines.content()); });
    }
    return located(fmt::format("{}:{}", name, number), [&] { return reader.finish(); });
}

std::string write_system(const System& system) {
    const Field& field = *system.field;
    std::string text = fmt::format(
        "Galois Field : {}\nNumber of variables (n) : {}\nNumber of polynomials (m) : {}\nSeed : 0\n"
        "Order : graded reverse lex order\n\n*********************\n",
        field.order == 256 ? "GF(2)[x] / x^8 + x^4 + x^3 + x^2 + 1" : fmt::format("GF({})", field.order),
        system.variables, system.equations());
    for (size_t e = 0; e < system.equations(); ++e) {
        for (size_t t = 0; t < system.polynomials.columns(); ++t) {
            text += write_element(field, system.polynomials[e][t]) + ' ';
        }
        text += ";\n";
    }
    return text;
}

std::string write_point(const Field& field, const Point& point) {
    std::string text;
    for (const uint8_t value : point) {
        text += (text.empty() ? "[" : ", ") + write_element(field, value);
    }
    return text + "]\n";
}

}  // namespace lanewise::xl
