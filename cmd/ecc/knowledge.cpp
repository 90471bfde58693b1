#include "ecc/knowledge.hpp"

#include "base/fail.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "support/json.hpp"

namespace lanewise::cli {
namespace {

using arith::Integer;

constexpr size_t max_file_bytes = 4 << 20;

/// PARI's [N, t, s, a, [x, y]].
audit::EcppStep read_step(const nlohmann::json& step) {
    if (!step.is_array() || step.size() != 5 || !step[4].is_array() || step[4].size() != 2) {
        fail(Fault::bad_input,
             "not an ECPP certificate, whose steps are [N, t, s, a, [x, y]]; gp writes one with "
             "print(primecert(N))");
    }
    return {to_integer(step[0], "N"), to_integer(step[1], "t"),    to_integer(step[2], "s"),
            to_integer(step[3], "a"), to_integer(step[4][0], "x"), to_integer(step[4][1], "y")};
}

template <class Parse>
std::vector<Integer> read_numbers(std::span<const std::string> paths, Parse parse) {
    std::vector<Integer> all;
    for (const std::string& path : paths) {
        io::InputFile file(path);
        std::ranges::move(parse(file.read_all(max_file_bytes, "factors or certificates"), file.name()),
                          std::back_inserter(all));
    }
    return all;
}

}  // namespace

std::vector<Integer> parse_factors(ByteView file, std::string_view name) {
    std::vector<Integer> numbers;
    for (io::Lines lines(file); lines.next();) {
        if (!lines.content().empty()) {
            numbers.push_back(
                read_integer(lines.content(), fmt::format("{}:{}: the line", name, lines.number())));
        }
    }
    return numbers;
}

std::vector<Integer> check_certificates(ByteView file, std::string_view name) {
    if (!looks_like_json(file)) {
        fail(Fault::bad_input, "{}: not an ECPP certificate; gp writes one with print(primecert(N))", name);
    }
    std::vector<Integer> proved;
    for (const Document& document : read_documents(file, name)) {
        located(document.place, [&] {
            std::vector<audit::EcppStep> steps;
            std::transform(document.value.begin(), document.value.end(), std::back_inserter(steps),
                           read_step);
            std::ranges::move(audit::check_ecpp(steps), std::back_inserter(proved));
        });
    }
    if (proved.empty()) {
        fail(Fault::bad_input, "{}: it has no certificate", name);
    }
    return proved;
}

Knowledge::Knowledge(std::span<const std::string> factor_files,
                     std::span<const std::string> certificate_files)
    : factors(read_numbers(factor_files, parse_factors)), found(factors.begin(), factors.end()) {
    const std::vector<Integer> proved = read_numbers(certificate_files, check_certificates);
    certified.insert(proved.begin(), proved.end());
}

std::string Knowledge::factors_text() const {
    std::string text = "# lanewise-factors/1\n";
    for (const Integer& number : found) {
        text += number.get_str() + '\n';
    }
    return text;
}

}  // namespace lanewise::cli
