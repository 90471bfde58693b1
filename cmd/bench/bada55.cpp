// The search for seeds, and counting points without PARI.
#ifdef LANEWISE_HAVE_OPENSSL
#include <openssl/evp.h>
#endif

#include "analysis/bada55/hashes.hpp"
#include "bench/harness.hpp"
#include "curves/counting.hpp"

namespace lanewise::bench {
namespace {

constexpr size_t seed_batch = 4096;

/// Both look for the SHA3-256 hashes that begin with the byte 0xba.
std::vector<Implementation> seed_finders() {
    const bada55::SeedJob job = bada55::Hash::at(7).job(Bytes(32), {0xff, 0xba});
    const auto ours = [=] { return bada55::find_seeds(job, 0, seed_batch); };
    std::vector<Implementation> all = {{std::string(our_name), ours}};
#ifdef LANEWISE_HAVE_OPENSSL
    const std::shared_ptr<EVP_MD> hash(EVP_MD_fetch(nullptr, "SHA3-256", nullptr), EVP_MD_free);
    const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    const auto theirs = [=] {
        std::vector<uint64_t> found;
        for (uint64_t counter = 0; counter < seed_batch; ++counter) {
            const uint64_t seed[4] = {0, 0, 0, bada55::swap_bytes(counter)};
            uint8_t digest[32];
            require(EVP_DigestInit_ex(context.get(), hash.get(), nullptr) == 1 &&
                        EVP_DigestUpdate(context.get(), seed, sizeof seed) == 1 &&
                        EVP_DigestFinal_ex(context.get(), digest, nullptr) == 1,
                    "openssl");
            if (digest[0] == 0xba) {
                found.push_back(counter);
            }
        }
        return found;
    };
    require(ours() == theirs(), our_name);
    all.push_back({"openssl", theirs});
#endif
    return all;
}

class Counting {
public:
    void run() { require(curves::count_points(equation_) == 0xe465fbef93bc3933, our_name); }

private:
    curves::Equation equation_ = {0xe465fbeeaf5ba6cb, 0xe465fbeeaf5ba6c8, 0xbada550000000100};
};

}  // namespace

void add_bada55_cases(std::vector<Case>& cases) {
    cases.push_back({"bada55/seed", "op", seed_batch, seed_finders});
    cases.push_back(peerless_case("bada55/count-64", 1, &Counting::run));
}

}  // namespace lanewise::bench
