#include "base/fail.hpp"
#include "crypto/ecdh/key_files.hpp"
#include "curves/standard.hpp"
#include "curves/validity.hpp"
#include "ecc/curve_tool.hpp"
#include "io/hex.hpp"
#include "io/input_file.hpp"
#include "support/output.hpp"

namespace lanewise::cli {
namespace {

constexpr size_t max_key_bytes = 1 << 20;

ecdh::Domain read_domain(const std::string& path) {
    io::InputFile file(path);
    const auto found = read_curve_file(file.read_all(max_json_bytes, "a curve"), file.name());
    if (found.size() > 1) {
        fail(Fault::bad_input, "{}: it has {} curves, and a key needs just one", file.name(), found.size());
    }
    if (const Error* const error = std::get_if<Error>(found.data())) {
        throw Error(*error);
    }
    return located(file.name(),
                   [&] { return ecdh::Domain(curves::valid_group(std::get<StatedCurve>(found[0]).curve)); });
}

ecdh::PrivateKey read_key(const std::string& path) {
    io::InputFile file(path);
    return ecdh::read_private_key(file.read_all(max_key_bytes, "a key"), file.name());
}

void warn_if_small(const CurveTool& tool, const ecdh::Domain& domain) {
    tool.warn_if_small(arith::bit_length(domain.group().equation.p), arith::bit_length(domain.group().order));
}

}  // namespace

void KeyVerbs::keygen(const CurveTool& tool) const {
    tool.check_paths(name.empty() ? std::vector{curve} : std::vector<std::string>());
    const ecdh::Domain domain =
        name.empty() ? read_domain(curve) : ecdh::Domain(curves::valid_group(curves::standard_curve(name)));
    const SecretBytes scalar = domain.generate_scalar();
    tool.write(ecdh::write_private_key({domain, scalar, domain.public_point(scalar)}),
               {.secret = true, .replace = tool.force});
    warn_if_small(tool, domain);
}

void KeyVerbs::pubkey(const CurveTool& tool) const {
    tool.check_paths({key});
    tool.write(ecdh::write_public_key(read_key(key)));
}

void KeyVerbs::derive(const CurveTool& tool) const {
    tool.check_paths({key, peer});
    const ecdh::PrivateKey own = read_key(key);
    io::InputFile file(peer);
    const ecdh::PublicKey theirs = ecdh::read_public_key(file.read_all(max_key_bytes, "a key"), file.name());
    const SecretBytes secret = located(file.name(), [&] {
        if (curves::valid_group(theirs.curve) != own.domain.group()) {
            fail(Fault::bad_input, "the peer's key is for another curve than yours");
        }
        return own.domain.derive(own.scalar, theirs.point);
    });
    io::OutputFile out(tool.output, {.secret = true, .replace = tool.force});
    if (hex) {
        std::string text = io::to_hex(secret);
        out.write(as_bytes(text));
        out.write(as_bytes("\n"));
        wipe(text.data(), text.size());
    } else {
        refuse_terminal(out, "use -o FILE or --hex");
        out.write(secret);
    }
    out.commit();
    warn_if_small(tool, own.domain);
}

}  // namespace lanewise::cli
