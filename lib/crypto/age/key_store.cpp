// The key store: public key files named by their fingerprints, for recipients too large for a command line.
// An entry is checked against its fingerprint when it is read, so the store need not be trusted.
#include <cstdlib>
#include <filesystem>

#include "crypto/age/hybrid.hpp"
#include "crypto/age/key_files.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"

namespace lanewise::age {
namespace {

namespace fs = std::filesystem;

std::string_view environment(const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
}

/// Empty if the environment names none.
fs::path user_directory() {
    if (const fs::path data = environment("XDG_DATA_HOME"); data.is_absolute()) {
        return data / "lanewise/keys";
    }
    const fs::path home = environment("HOME");
    return home.is_absolute() ? home / ".local/share/lanewise/keys" : fs::path();
}

/// A plugin runs in a directory of its client's choice, so relative entries mean nothing.
std::vector<fs::path> search_path() {
    std::vector<fs::path> directories;
    for (std::string_view rest = environment("LANEWISE_KEY_PATH"); !rest.empty();) {
        const size_t end = std::min(rest.find(':'), rest.size());
        directories.emplace_back(rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    directories.push_back(user_directory());
    std::erase_if(directories, [](const fs::path& directory) { return !directory.is_absolute(); });
    return directories;
}

std::string entry_name(ByteView fingerprint) {
    return io::to_hex(fingerprint) + ".pub";
}

RecipientPtr read_entry(const std::string& path, ByteView short_form) {
    const KeyLookup nowhere = [](const Family&, ByteView) -> RecipientPtr {
        fail(Fault::bad_input, "the '#:' lines with the key are missing");
    };
    const SecretBytes file = io::InputFile(path).read_all(max_recipient_file_bytes, "a public key file");
    for (const RecipientPtr& recipient : parse_recipient_file(file, path, nowhere)) {
        const auto* const hybrid = dynamic_cast<const HybridRecipient*>(recipient.get());
        if (hybrid != nullptr && std::ranges::equal(hybrid->short_form(), short_form)) {
            return recipient;
        }
    }
    fail(Fault::bad_input, "{}: it holds another key than its name says", path);
}

}  // namespace

RecipientPtr find_stored_key(const Family& family, ByteView short_form) {
    std::string problem = "the key that this recipient names is not in the key store";
    for (const fs::path& directory : search_path()) {
        const fs::path path = directory / entry_name(short_form.subspan(1));
        if (std::error_code ignored; fs::is_regular_file(path, ignored)) {
            try {
                return read_entry(path, short_form);
            } catch (const Error& error) {
                problem = error.what();  // A later directory may have a sound copy.
            }
        }
    }
    fail(Fault::bad_input, "{}; run {}-keygen --import FILE.pub on its public key file", problem,
         family.name);
}

std::optional<std::string> store_recipient(const Recipient& recipient) {
    const auto* const hybrid = dynamic_cast<const HybridRecipient*>(&recipient);
    if (hybrid == nullptr) {
        return std::nullopt;
    }
    const fs::path directory = user_directory();
    if (directory.empty()) {
        fail(Fault::bad_input,
             "there is no place for the key store; set HOME or XDG_DATA_HOME to an absolute path");
    }
    std::error_code error;
    fs::create_directories(directory, error);
    if (error) {
        io::fail_system(directory.string(), "create", error.value());
    }
    io::OutputFile entry(directory / entry_name(hybrid->fingerprint()));
    entry.write(as_bytes(hybrid->file()));
    entry.commit();
    return entry.name();
}

}  // namespace lanewise::age
