// A numbered sequence of candidates.
#pragma once

#include "analysis/bada55/criteria.hpp"
#include "analysis/bada55/kernels.hpp"
#include "analysis/bada55/vulnerability.hpp"

namespace lanewise::bada55 {

struct Candidate {
    /// It has no order yet. Its coefficients are reduced.
    curves::Curve curve;

    /// The coefficient in which a pattern can show, as the procedure makes it: a hash is not yet reduced.
    Integer shown;
};

using Indices = std::vector<uint64_t>;

/// A GPU, which finds the seeds from `first` up to `end` whose hashes have the job's head.
using Accelerator = std::function<Indices(const SeedJob& job, uint64_t first, uint64_t end)>;

/// Any number of threads may use one.
class Procedure {
public:
    virtual ~Procedure() = default;

    /// By the key "procedure". Throws Error unless the description is whole and right.
    [[nodiscard]] static std::unique_ptr<Procedure> make(const Description& description);

    Criteria criteria;
    size_t bits = 0;             ///< Of the field.
    size_t digits = 0;           ///< Of what a candidate shows.
    uint64_t size = pow2(63);    ///< Indices are below this.
    double density = 1;          ///< About this share of them have a candidate.
    double seconds_each = 1e-6;  ///< Roughly, for a scan.
    bool claims_first = false;   ///< Whether the public expects the first candidate that meets the criteria.

    [[nodiscard]] virtual std::optional<Candidate> candidate(uint64_t index) const = 0;

    /// Those from `first` up to `end` that have a candidate whose coefficient is vulnerable.
    [[nodiscard]] virtual Indices scan(uint64_t first, uint64_t end, const Vulnerability& vulnerability,
                                       const Accelerator& accelerator) const;

    /// Gives a candidate's curve its generator, if the procedure has a rule for that.
    virtual void add_generator(curves::Curve& /*curve*/, uint64_t /*index*/) const {}

    /// That a candidate shows it.
    [[nodiscard]] double chance_of(const Vulnerability& vulnerability) const;

    /// Adds the index to a description, with what follows from it.
    [[nodiscard]] Description annotated(Description description, uint64_t index) const;

    [[nodiscard]] bool shows(const Candidate& candidate, const Vulnerability& vulnerability) const;

    /// The whole curve at an index, with so many points. Throws Error unless it is valid, and meets the
    /// criteria.
    [[nodiscard]] curves::Curve curve(uint64_t index, const Integer& count) const;

protected:
    void set_field(const Integer& p);

    /// For one that shows a digest, and not a residue.
    void set_digest(size_t bytes);

private:
    [[nodiscard]] Bytes written(const Integer& shown) const;

    Integer largest_shown_;
};

[[nodiscard]] curves::Curve draft(const Integer& p, const Integer& first, const Integer& second,
                                  curves::Form form = curves::Form::weierstrass);

// Sections 9.2, 9.3, 9.4.1, 9.4 and 9.5.
[[nodiscard]] std::unique_ptr<Procedure> make_increment(const Description& description);
[[nodiscard]] std::unique_ptr<Procedure> make_seeds(const Description& description);
[[nodiscard]] std::unique_ptr<Procedure> make_brainpool(const Description& description);
[[nodiscard]] std::unique_ptr<Procedure> make_nums(const Description& description);
[[nodiscard]] std::unique_ptr<Procedure> make_minimal(const Description& description);

}  // namespace lanewise::bada55
