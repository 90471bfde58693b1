#include "bada55/ledger.hpp"

#include <algorithm>
#include <filesystem>

#include "base/fail.hpp"
#include "ecc/curve_files.hpp"
#include "io/growing_file.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"

namespace lanewise::cli {
namespace {

namespace fs = std::filesystem;
using bada55::Find;

constexpr std::string_view format = "lanewise-bada55-checkpoint/1";

struct Entry {
    bada55::Shard shard;
    uint64_t next;
    std::vector<Find> finds;
};

uint64_t to_word(const nlohmann::json& value, std::string_view what) {
    const arith::Integer number = to_integer(value, what);
    if (!number.fits_ulong_p()) {
        fail(Fault::bad_input, "{} is out of range", what);
    }
    return number.get_ui();
}

uint64_t word_member(const nlohmann::json& object, const std::string& key) {
    return to_word(member(object, key), '"' + key + '"');
}

Entry read_entry(const std::string& path, const bada55::Description& search) {
    const auto documents = read_documents(io::InputFile(path).read_all(max_json_bytes, "a checkpoint"), path);
    return located(path, [&] {
        if (documents.size() != 1 || text_member(documents[0].value, "format") != format) {
            fail(Fault::bad_input, "it is no checkpoint of this version");
        }
        const nlohmann::json& object = documents[0].value;
        if (description_from_json(member(object, "search")) != search) {
            fail(Fault::bad_input, "it is of another search; use another folder");
        }
        Entry entry = {
            {word_member(object, "shard"), word_member(object, "shards")}, word_member(object, "next"), {}};
        for (const nlohmann::json& find : member(object, "finds")) {
            if (!find.is_array() || find.size() != 3) {
                fail(Fault::bad_input, "a find is not three numbers");
            }
            entry.finds.push_back({to_word(find[0], "a position"), to_word(find[1], "an index"),
                                   to_integer(find[2], "a count")});
        }
        if (entry.shard.number >= entry.shard.count) {
            fail(Fault::bad_input, "\"shard\" is out of range");
        }
        return entry;
    });
}

}  // namespace

Ledger::Ledger(std::string folder, bada55::Description search, bada55::Shard shard, uint64_t first)
    : folder_(std::move(folder)), search_(std::move(search)), shard_(shard), next_(first) {
    if (folder_.empty()) {
        return;
    }
    search_["from"] = std::to_string(first);
    if (std::error_code error; !fs::create_directories(folder_, error) && error) {
        fail(Fault::system, "{}: cannot make a folder: {}", folder_, error.message());
    }
    lock_ = io::open_locked(path() + ".lock");
    read_folder();
}

std::string Ledger::path() const {
    return fmt::format("{}/shard-{}-of-{}.json", folder_, shard_.number, shard_.count);
}

void Ledger::advance(uint64_t next, const std::vector<Find>& finds) {
    next_ = std::max(next_, next);
    for (const Find& find : finds) {
        const auto place = std::ranges::lower_bound(finds_, find.position, {}, &Find::position);
        if (place == finds_.end() || place->position != find.position) {
            finds_.insert(place, find);
        }
    }
}

/// A whole set of shards, of any number, has done all that is before its slowest.
void Ledger::read_folder() {
    std::map<uint64_t, std::map<uint64_t, uint64_t>> sets;
    std::error_code ignored;  // Writing in it will tell.
    for (const fs::directory_entry& file : fs::directory_iterator(folder_, ignored)) {
        const std::string name = file.path().filename();
        if (name.starts_with("shard-") && name.ends_with(".json")) {
            const Entry entry = read_entry(file.path(), search_);
            const bool is_mine = entry.shard.number == shard_.number && entry.shard.count == shard_.count;
            advance(is_mine ? entry.next : 0, entry.finds);
            sets[entry.shard.count][entry.shard.number] = entry.next;
        }
    }
    for (const auto& [count, nexts] : sets) {
        if (nexts.size() == count) {
            advance(std::ranges::min_element(nexts, {}, [](const auto& each) { return each.second; })->second,
                    {});
        }
    }
}

void Ledger::save() {
    if (folder_.empty()) {
        return;
    }
    nlohmann::ordered_json object = {{"format", format},       {"search", search_},
                                     {"shard", shard_.number}, {"shards", shard_.count},
                                     {"next", next_},          {"finds", nlohmann::ordered_json::array()}};
    for (const Find& find : finds_) {
        object["finds"].push_back({find.position, find.index, arith::to_hex(find.count)});
    }
    io::OutputFile file(path());
    file.write(as_bytes(to_line(object)));
    file.commit();
    if (shard_.count > 1) {
        read_folder();
    }
}

}  // namespace lanewise::cli
