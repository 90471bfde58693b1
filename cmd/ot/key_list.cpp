#include "ot/key_list.hpp"

#include "base/append.hpp"
#include "base/ct.hpp"
#include "io/hex.hpp"
#include "support/key_guard.hpp"

namespace lanewise::transfer {

void KeyList::begin(std::string_view role, const ot::Terms& terms, const ot::Digest& session) {
    options_ = terms.options;
    append(text_,
           fmt::format(R"({}1","role":"{}","n":{},"m":{},"session":"{}","transfers":[)", cli::ot_keys_opening,
                       role, terms.options, terms.transfers, io::to_hex(session)));
}

void KeyList::begin_line() {
    append(text_, std::exchange(is_empty_, false) ? "\n" : ",\n");
}

void KeyList::add_key(ByteView key) {
    text_.push_back('"');
    io::append_hex(text_, key.first(ot::key_bytes));
    text_.push_back('"');
    if (text_.size() >= size_t{64} << 10) {
        flush();
    }
}

void KeyList::add(ByteView keys) {
    while (!keys.empty()) {
        begin_line();
        for (size_t j = 0; j < options_; ++j, keys = keys.subspan(ot::key_bytes)) {
            append(text_, j == 0 ? R"({"keys":[)" : ",");
            add_key(keys);
        }
        append(text_, "]}");
    }
}

void KeyList::add(ByteView keys, std::span<const uint32_t> choices) {
    const size_t width = std::to_string(options_ - 1).size();
    for (uint32_t choice : choices) {
        begin_line();
        append(text_, R"({"choice":)");
        // Spaces stand for leading zeros.
        text_.resize(text_.size() + width);
        for (size_t i = 1; i <= width; ++i, choice /= 10) {
            const uint64_t shown = ct::nonzero_mask(i == 1 ? 1 : choice);
            text_[text_.size() - i] = static_cast<uint8_t>(ct::select(shown, '0' + choice % 10, ' '));
        }
        append(text_, R"(,"key":)");
        add_key(keys);
        text_.push_back('}');
        keys = keys.subspan(ot::key_bytes);
    }
}

void KeyList::flush() {
    out_.write(text_);
    text_.clear();
}

void KeyList::commit() {
    append(text_, "\n]}\n");
    flush();
    out_.commit();
}

}  // namespace lanewise::transfer
