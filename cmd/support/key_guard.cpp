#include "support/key_guard.hpp"

#include <bit>

#include "crypto/age/key_files.hpp"
#include "crypto/age/native_keys.hpp"
#include "crypto/cfs/profile.hpp"
#include "io/der.hpp"
#include "io/input_file.hpp"
#include "io/output_file.hpp"
#include "io/text.hpp"
#include "lanewise/bike.hpp"
#include "lanewise/mcbits_paper.hpp"
#include "lanewise/qcbits.hpp"
#include "support/symmetric_key.hpp"

namespace lanewise::cli {
namespace {

/// All but CFS keys are smaller.
constexpr size_t max_key_file_bytes = 1 << 20;

/// It has the size of one, and a mask of 32 pivots.
bool is_raw_mceliece_key(ByteView file) {
    const auto fits = [&](const mceliece::ParameterSet& set) {
        const mcbits::SecretKeyLayout layout(set.code);
        return file.size() == layout.size && std::popcount(load<uint64_t>(&file[layout.pivots])) == 32;
    };
    return std::ranges::any_of(mceliece::parameter_sets(), fits) ||
           std::ranges::any_of(mcbits_paper::parameter_sets(), fits);
}

/// It has the size of one, and begins with an index of its ring.
bool is_raw_quasi_cyclic_key(ByteView file) {
    if (file.size() == qcbits80::secret_key_bytes) {
        return load<uint16_t>(file.data()) < 8 * qcbits80::public_key_bytes;
    }
    return std::ranges::any_of(bike::parameter_sets(), [&](const bike::ParameterSet& set) {
        return file.size() == set.secret_key_bytes() && load<uint32_t>(file.data()) < set.r;
    });
}

/// Only its circumstances tell a protected key from any other file with a passphrase: a public key beside it,
/// or a mode that is stricter than the umask asks for.
bool is_protected_key(ByteView file, const std::string& path, mode_t mode) {
    const mode_t mask = umask(0);
    umask(mask);
    const bool kept_private = (mode & 077) == 0 && (~mask & 066) != 0;
    if (!age::is_protected(file)) {
        return false;
    }
    if (access((path + ".pub").c_str(), F_OK) == 0) {
        return true;
    }
    try {
        MemorySource source(file);
        return kept_private && age::inspect(source).stanzas[0].type == age::scrypt_type;
    } catch (const Error&) {
        return kept_private;
    }
}

/// A private key in DER or PEM, or the state of a seed agreement.
bool is_curve_secret(ByteView file) {
    if (io::der::is_private_key(file)) {
        return true;
    }
    for (io::Lines lines(file); lines.next();) {
        const std::string_view line = lines.text();
        if ((line.starts_with("-----BEGIN ") && line.ends_with("PRIVATE KEY-----")) ||
            line.starts_with(R"({"format":"lanewise-seed-state/)")) {
            return true;
        }
    }
    return false;
}

/// What sandy2x batch x25519 writes. Its first line may be an error.
bool is_batch_of_secrets(std::string_view file) {
    const size_t first = file.starts_with(R"({"error":")") ? file.find("\n{\"out\"") + 1 : 0;
    return file.substr(first).starts_with(R"({"out":")") && file.find("\"}\n", first) == first + 8 + 64;
}

bool holds_secret_key(const std::string& path, size_t size, mode_t mode) {
    const bool small = size <= max_key_file_bytes;
    SecretBytes file(small ? size : 4096);
    io::InputFile in(path);
    file.resize(io::read_fully(in, file));
    if (as_text(file).starts_with(cfs::SecretKeyLayout::magic) ||
        as_text(file).starts_with(symmetric_key_heading) || as_text(file).starts_with(ot_keys_opening) ||
        ((mode & 077) == 0 && is_batch_of_secrets(as_text(file)))) {
        return true;
    }
    if (!small) {
        return false;
    }
    return age::begins_with_secret_key(file) || is_curve_secret(file) || is_protected_key(file, path, mode) ||
           ((mode & 077) == 0 && (is_raw_mceliece_key(file) || is_raw_quasi_cyclic_key(file)));
}

}  // namespace

void refuse_replacing_secret_key(const std::string& path, bool force, BareKeys bare) {
    struct stat status {};
    if (force || !io::is_replaced_whole(path) || stat(path.c_str(), &status) != 0 ||
        access(path.c_str(), R_OK) != 0) {
        return;
    }
    const auto size = static_cast<size_t>(status.st_size);
    // Raw, in base64 or in hex, and for its owner alone.
    const bool may_be_bare = (size == 32 || size == 45 || size == 65) && (status.st_mode & 077) == 0;
    if ((bare == BareKeys::suspected && may_be_bare) || holds_secret_key(path, size, status.st_mode)) {
        fail(Fault::bad_input,
             "{}: it seems to hold a secret key; choose another name, or replace it with --force", path);
    }
}

}  // namespace lanewise::cli
