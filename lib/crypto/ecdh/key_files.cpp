#include "crypto/ecdh/key_files.hpp"

#include <algorithm>

#include "base/ct.hpp"
#include "base/fail.hpp"
#include "curves/sec1.hpp"
#include "curves/validity.hpp"
#include "io/der.hpp"
#include "io/pem.hpp"

namespace lanewise::ecdh {
namespace {

namespace der = io::der;
using der::Tag;

constexpr std::string_view ec_public_key = "1.2.840.10045.2.1";
constexpr std::array<uint8_t, 1> version_one = {1};

enum class Kind { parameters, public_key, private_key };

/// Views into a structure. What it does not have is empty.
struct Fields {
    Kind kind = Kind::parameters;
    ByteView parameters;
    ByteView scalar;
    ByteView point;
};

ByteView read_algorithm(der::Reader algorithm) {
    const std::string oid = algorithm.oid("the algorithm");
    if (oid != ec_public_key) {
        fail(Fault::bad_input, "the key is of the algorithm {}, and not an EC key of SEC 1", oid);
    }
    return algorithm.rest();
}

/// After the version.
Fields read_ec_private_key(der::Reader in) {
    Fields fields = {Kind::private_key, {}, in.content(Tag::octet_string, "the scalar"), {}};
    if (in.has(Tag::first_option)) {
        fields.parameters = in.content(Tag::first_option, "the curve");
    }
    if (in.has(Tag::second_option)) {
        fields.point = in.enter(Tag::second_option, "the point").bits("the point");
    }
    in.finish("the key");
    return fields;
}

/// The structures differ in their first elements, so DER needs no label.
Fields read_fields(ByteView bytes) {
    der::Reader outer(bytes);
    if (outer.has(Tag::oid)) {
        return {Kind::parameters, bytes, {}, {}};
    }
    der::Reader in = outer.enter(Tag::sequence, "the content");
    outer.finish("the content");
    if (in.has(Tag::sequence)) {
        const ByteView parameters = read_algorithm(in.enter(Tag::sequence, "the algorithm"));
        const ByteView point = in.bits("the point");
        in.finish("the key");
        return {Kind::public_key, parameters, {}, point};
    }
    in.natural("the version");
    if (in.has(Tag::octet_string)) {
        return read_ec_private_key(in);
    }
    const der::Reader algorithm = in.enter(Tag::sequence, "the field");
    if (!in.has(Tag::octet_string)) {
        return {Kind::parameters, bytes, {}, {}};
    }
    const ByteView parameters = read_algorithm(algorithm);
    der::Reader inner = in.enter(Tag::octet_string, "the key").enter(Tag::sequence, "the key");
    inner.natural("the version");
    Fields fields = read_ec_private_key(inner);
    fields.parameters = parameters;
    return fields;
}

/// Calls visit(fields) for each structure of the file, with errors located.
template <class Visit>
void for_each_structure(ByteView file, std::string_view name, Visit visit) {
    const std::vector<io::PemBlock> blocks =
        is_der(file) ? std::vector<io::PemBlock>() : io::read_pem(file, name);
    if (blocks.empty() && (der::Reader(file).has(Tag::sequence) || der::Reader(file).has(Tag::oid))) {
        return located(name, [&] { visit(read_fields(file)); });
    }
    for (const io::PemBlock& block : blocks) {
        located(fmt::format("{}:{}", name, block.line), [&] {
            if (block.label == "ENCRYPTED PRIVATE KEY") {
                fail(Fault::bad_input, "it is encrypted; decrypt it with openssl pkey");
            }
            constexpr std::array<std::string_view, 6> labels = {curves::parameters_label, "PUBLIC KEY",
                                                                "EC PRIVATE KEY",         "PRIVATE KEY",
                                                                "SM2 PARAMETERS",         "SM2 PRIVATE KEY"};
            if (std::ranges::find(labels, block.label) != labels.end()) {
                visit(read_fields(block.der));
            }
        });
    }
}

/// The one key of that kind in the file.
template <class Key, class Make>
Key read_one(ByteView file, std::string_view name, Kind kind, Make make) {
    const std::string_view wanted = kind == Kind::public_key ? "public" : "private";
    std::optional<Key> key;
    bool other_half = false;
    for_each_structure(file, name, [&](const Fields& fields) {
        other_half |= fields.kind != kind && fields.kind != Kind::parameters;
        if (fields.kind == kind && key) {
            fail(Fault::bad_input, "a second {} key; the file must have just one", wanted);
        }
        if (fields.kind == kind) {
            key = make(fields);
        }
    });
    if (!key) {
        const std::string_view hint = kind == Kind::public_key
                                          ? "; curvegen pubkey makes one from this private key"
                                          : "; this is a public key";
        fail(Fault::bad_input, "{}: no EC {} key, in PEM or DER{}", name, wanted, other_half ? hint : "");
    }
    return std::move(*key);
}

PrivateKey checked_key(const Fields& fields) {
    const Domain domain(fields.parameters);
    // Some writers drop leading zeros, and some pad to the length of p or add a sign byte.
    const size_t size = arith::byte_length(domain.group().order);
    const ByteView digits = fields.scalar.last(std::min(size, fields.scalar.size()));
    const Bytes zeros(fields.scalar.size() - digits.size());
    SecretBytes scalar(size);
    std::ranges::copy_backward(digits, scalar.end());
    if (ct::declassified(ct::equal_mask(fields.scalar.data(), zeros.data(), zeros.size())) == 0) {
        fail(Fault::bad_input, "the secret scalar is longer than the curve's order");
    }
    const Bytes point = domain.public_point(scalar);
    const auto decoded = [&](ByteView bytes) {
        return curves::decode_point(domain.group().equation, bytes, "the key's point");
    };
    if (!fields.point.empty() && decoded(fields.point) != decoded(point)) {
        fail(Fault::bad_input, "the key is damaged: its point does not belong to its scalar");
    }
    return {domain, std::move(scalar), point};
}

}  // namespace

bool is_der(ByteView file) {
    return file.size() >= 2 && der::Reader(file).has(Tag::sequence) &&
           (file[1] >= 0x80 || file[1] + 2U == file.size());
}

SecretBytes write_private_key(const PrivateKey& key) {
    return io::write_pem(
        "EC PRIVATE KEY",
        der::element(Tag::sequence,
                     {der::natural(version_one), der::element(Tag::octet_string, {key.scalar}),
                      der::element(Tag::first_option, {curves::encode_parameters(key.domain.group())}),
                      der::element(Tag::second_option, {der::bits(key.point)})}));
}

SecretBytes write_public_key(const PrivateKey& key) {
    const SecretBytes algorithm =
        der::element(Tag::sequence, {der::oid(ec_public_key), curves::encode_parameters(key.domain.group())});
    return io::write_pem("PUBLIC KEY", der::element(Tag::sequence, {algorithm, der::bits(key.point)}));
}

PrivateKey read_private_key(ByteView file, std::string_view name) {
    return read_one<PrivateKey>(file, name, Kind::private_key, checked_key);
}

PublicKey read_public_key(ByteView file, std::string_view name) {
    return read_one<PublicKey>(file, name, Kind::public_key, [](const Fields& fields) {
        return PublicKey{curves::decode_parameters(fields.parameters),
                         {fields.point.begin(), fields.point.end()}};
    });
}

std::vector<curves::Curve> read_curves(ByteView file, std::string_view name) {
    std::vector<curves::Curve> found;
    Bytes last;
    for_each_structure(file, name, [&](const Fields& fields) {
        // OpenSSL writes the parameters before a key that has them too.
        if (fields.kind == Kind::parameters || !std::ranges::equal(fields.parameters, last)) {
            found.push_back(curves::decode_parameters(fields.parameters));
        }
        last.assign(fields.parameters.begin(), fields.parameters.end());
    });
    if (found.empty()) {
        fail(Fault::bad_input, "{}: no curve, in JSON, PEM or DER", name);
    }
    return found;
}

}  // namespace lanewise::ecdh
