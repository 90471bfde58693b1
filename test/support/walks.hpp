// Searches to walk in, and the comparison of an engine with the plain twin.
#pragma once

#include "analysis/rho/herd.hpp"
#include "support/testing.hpp"

namespace lanewise::test {

struct Planted {
    dlp::Search search;
    arith::Integer k;
};

/// In a group of prime order with so many automorphisms.
Planted plant(size_t genus, size_t automorphisms, size_t bits, uint64_t seed = 0);

/// An interval on a random curve. Its group's order is not known, so the field may be any.
dlp::Search interval_over(const arith::Integer& p, size_t genus);

/// In the largest subgroup of a Koblitz curve.
Planted plant_koblitz(size_t degree, uint64_t seed = 0);

/// An interval on a random curve over the binary field of that polynomial.
dlp::Search binary_interval_over(const arith::Integer& p);

arith::Integer number(const Json& object, const char* name);

arith::Integer prime_below(const arith::Integer& bound);

/// With a small table, unless the wishes say otherwise.
rho::Plan short_trails(const dlp::Search& search, rho::Wishes wishes = {});

/// Requires that a small herd reports the twin's records, and loses none.
void check_herd(const rho::Course& course, const rho::EngineMaker& maker = {});

/// Requires the points and the first weight up to 48 of ecdlp/ecc2k130-walk.json.
void check_challenge_walks(const rho::EngineMaker& maker);

}  // namespace lanewise::test
