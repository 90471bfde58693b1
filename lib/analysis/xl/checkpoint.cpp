#include "analysis/xl/checkpoint.hpp"

#include <algorithm>
#include <functional>

#include "base/append.hpp"
#include "base/digest.hpp"
#include "base/fail.hpp"

namespace lanewise::xl {
namespace {

constexpr std::string_view magic = "lw-xl/1\n";

void write_parts(const Checkpoint& checkpoint, const std::function<void(ByteView)>& write) {
    Digest digest;
    const auto put = [&](ByteView bytes) {
        digest.add(bytes);
        write(bytes);
    };
    put(concatenate<Bytes>({as_bytes(magic), checkpoint.subject,
                            std::bit_cast<std::array<uint8_t, sizeof(Choices)>>(checkpoint.choices)}));
    for (const auto& [key, value] : checkpoint.entries) {
        put(concatenate<Bytes>({key, bytes_of_word(value.size())}));
        put(value);
    }
    write(digest.finish());
}

}  // namespace

Key key_of(const System& system, std::initializer_list<uint64_t> details) {
    Digest digest;
    for (const uint64_t size : {system.field->order, system.variables, system.equations()}) {
        digest.add(bytes_of_word(size));
    }
    for (size_t e = 0; e < system.equations(); ++e) {
        digest.add({system.polynomials[e], system.polynomials.columns()});
    }
    for (const uint64_t detail : details) {
        digest.add(bytes_of_word(detail));
    }
    return digest.finish();
}

void Checkpoint::write(Sink& out) const {
    write_parts(*this, [&](ByteView part) { out.write(part); });
}

Bytes Checkpoint::bytes() const {
    Bytes all;
    write_parts(*this, [&](ByteView part) { append(all, part); });
    return all;
}

Checkpoint Checkpoint::parse(ByteView bytes) {
    if (!as_text(bytes).starts_with(magic)) {
        fail(Fault::bad_input, "it is no checkpoint or slice of this version");
    }
    const auto require = [](bool holds) {
        if (!holds) {
            fail(Fault::bad_input, "it is damaged or cut short");
        }
    };
    require(bytes.size() >= magic.size() + sizeof(Key));
    ByteView rest = bytes.first(bytes.size() - sizeof(Key));
    Digest digest;
    digest.add(rest);
    require(std::ranges::equal(digest.finish(), bytes.last(sizeof(Key))));

    const auto take = [&](uint64_t size) {
        require(size <= rest.size());
        return std::exchange(rest, rest.subspan(size)).first(size);
    };
    take(magic.size());
    Checkpoint checkpoint = {load<Key>(take(sizeof(Key)).data()),
                             load<Choices>(take(sizeof(Choices)).data())};
    while (!rest.empty()) {
        const auto key = load<Key>(take(sizeof(Key)).data());
        const ByteView value = take(load<uint64_t>(take(8).data()));
        require(value.size() >= 8);
        checkpoint.entries[key].assign(value.begin(), value.end());
    }
    const auto [guesses, degree, observed, slices] = checkpoint.choices;
    require(degree != 1 && degree != 2 && degree <= most_degree && observed % strip == 0 &&
            observed <= 4 * strip * most_slices && slices >= 1 && slices <= most_slices);
    return checkpoint;
}

void Checkpoint::merge(Checkpoint&& other) {
    for (auto& [key, value] : other.entries) {
        if (other.count(key) >= count(key)) {
            entries[key] = std::move(value);
        }
    }
}

uint64_t Checkpoint::count(const Key& key) const {
    const auto entry = entries.find(key);
    return entry == entries.end() ? 0 : load<uint64_t>(entry->second.data());
}

Bytes& Checkpoint::set_count(const Key& key, uint64_t value) {
    return entries[key] = concatenate<Bytes>({bytes_of_word(value)});
}

}  // namespace lanewise::xl
