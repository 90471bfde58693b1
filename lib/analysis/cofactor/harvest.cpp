#include "analysis/cofactor/harvest.hpp"

#include <ranges>

#include "base/stopwatch.hpp"
#include "io/text.hpp"

namespace lanewise::cofactor {
namespace {

/// A rho of q or more stands for a root at infinity.
bool fits(const SpecialQ& q, const Job& job) {
    const Polynomial& f = job[q.side].polynomial;
    Integer value = 0;
    for (const Integer& c : std::views::reverse(f)) {
        value = (value * q.rho + c) % q.q;
    }
    return value == 0 || (q.rho >= q.q && arith::residue(f.back(), q.q) == 0);
}

Flaw read_header(SpecialQ& q, std::string_view line, const Job& job) {
    const std::optional<SpecialQ> read = parse_header(line);
    q = read.value_or(SpecialQ());
    return !read ? Flaw::garbled_q : fits(q, job) ? Flaw::none : Flaw::foreign_q;
}

}  // namespace

Harvest harvest(Sifter& sifter, const Job& job, std::string_view text, uint64_t first_line,
                std::string_view header) {
    const Stopwatch watch;
    Harvest result;
    SpecialQ q;
    Flaw header_flaw = read_header(q, header, job);
    Survivor survivor;
    for (uint64_t number = first_line; !text.empty(); ++number) {
        const size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
        const std::string_view line = io::trim(text.substr(0, size));
        text.remove_prefix(size);
        Flaw flaw = Flaw::none;
        if (is_header(line)) {
            flaw = header_flaw = read_header(q, line, job);
        } else if (!line.empty() && line[0] != '#') {
            flaw = parse_survivor(survivor, line);
            flaw = flaw != Flaw::none ? flaw : sifter.add(survivor, q, header_flaw == Flaw::foreign_q);
            result.ends_with_pair = result.ends_with_pair || flaw == Flaw::none;
        }
        if (flaw != Flaw::none) {
            result.bad_lines.push_back({number, flaw, std::exchange(result.ends_with_pair, false)});
        }
    }
    result.relations = sifter.finish(result.tally);
    result.tally.seconds = watch.seconds();
    return result;
}

}  // namespace lanewise::cofactor
