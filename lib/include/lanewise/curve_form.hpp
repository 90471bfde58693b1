// The shapes of an elliptic curve's equation.
#pragma once

namespace lanewise::curves {

enum class Form {
    weierstrass,      ///< y^2 = x^3 + ax + b
    montgomery,       ///< by^2 = x^3 + ax^2 + x
    edwards,          ///< x^2 + y^2 = c^2 (1 + dx^2y^2)
    twisted_edwards,  ///< ax^2 + y^2 = 1 + dx^2y^2
};

}  // namespace lanewise::curves
