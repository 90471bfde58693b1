#include "wagner/columns.hpp"

#include "analysis/wagner/toy.hpp"
#include "base/fail.hpp"
#include "io/text.hpp"
#include "support/command.hpp"
#include "support/json.hpp"

namespace lanewise::cli {
namespace {

uint64_t column_of(std::string_view word, std::string_view place) {
    const std::optional<uint64_t> number = to_number(word, 10);
    if (!number) {
        fail(Fault::bad_input, "{}: a column must be a whole number, in decimal", place);
    }
    return *number;
}

std::vector<uint64_t> from_json(ByteView file, std::string_view name) {
    std::vector<uint64_t> columns;
    for (const Document& document : read_documents(file, name)) {
        const nlohmann::json* const list =
            document.value.is_array() ? &document.value : find_member(document.value, "collision");
        if (list == nullptr || !list->is_array()) {
            fail(Fault::bad_input, "{}: there is no list named collision", document.place);
        }
        for (const nlohmann::json& value : *list) {
            columns.push_back(column_of(value.is_string() ? value.get<std::string>() : "", document.place));
        }
    }
    return columns;
}

std::vector<uint64_t> from_text(ByteView file, std::string_view name) {
    std::vector<uint64_t> columns;
    for (io::Lines lines(file); lines.next();) {
        const std::string place = fmt::format("{}:{}", name, lines.number());
        for (std::string_view rest = io::trim(lines.content()); !rest.empty();) {
            const size_t end = std::min(rest.find_first_of(" \t,;\xc2"), rest.size());
            if (end != 0 || rest[0] == '\xc2') {
                columns.push_back(column_of(rest.substr(0, end), place));
            }
            rest = io::trim(rest.substr(end == 0 ? 1 : end));
        }
    }
    return columns;
}

}  // namespace

std::vector<uint64_t> read_columns(ByteView file, std::string_view name) {
    std::vector<uint64_t> columns = looks_like_json(file) ? from_json(file, name) : from_text(file, name);
    if (columns.size() != 2 * wagner::Toy::blocks) {
        fail(Fault::bad_input, "{}: a collision has {} columns, not {}", name, 2 * wagner::Toy::blocks,
             columns.size());
    }
    return columns;
}

}  // namespace lanewise::cli
