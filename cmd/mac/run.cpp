// Tags of files, and checks of lists of them.
#include "base/fail.hpp"
#include "mac/tagger.hpp"
#include "support/output.hpp"

namespace lanewise::cli {
namespace {

class Tags final : public Summer {
public:
    explicit Tags(const MacOptions& options) : options_(options), tagger_(options) {}

    Bytes sum(const std::string& path) override {
        const auth256::Tag tag = tagger_.blaming_key([&] { return tagger_.read(path).finish(); });
        return {tag.begin(), tag.end()};
    }

    bool matches(const ListEntry& entry) override {
        auth256::Tag tag;
        std::ranges::copy(entry.sum, tag.begin());
        return tagger_.blaming_key([&] { return tagger_.read(entry.name).verify(tag); });
    }

    void admit(uint64_t files) const override {
        if (tagger_.is_one_time() && files > 1) {
            fail(Fault::bad_input, "--mode {} takes one input, since a pad must never serve twice",
                 options_.mode);
        }
    }

private:
    const MacOptions& options_;
    Tagger tagger_;
};

}  // namespace

void run_mac(const MacOptions& options) {
    refuse_sharing_stdin(options.inputs());
    const std::array key_files = {options.key_file, options.pad_file};
    refuse_overwriting(options.output, key_files, "a key file");
    Tags tags(options);
    run_sums(options, key_files, {"auth256", "tag", {2 * auth256::tag_bytes}, options.mode}, tags);
}

}  // namespace lanewise::cli
