// Time in the pipeline is counted in ticks. A tick is the clock edge, one in T, at which every stage hands its work
// to the next. A unit takes its operands at each tick, and holds their result a fixed number of ticks later.
`ifndef RHO_LATENCY_VH
`define RHO_LATENCY_VH

// Rounded up. It gives T from K and U, and the stages that some iterations need at T in each.
`define RHO_QUOTIENT(n, d) (((n) + (d) - 1) / (d))

// Each of these units ends in a rho_reducer.
`define RHO_MULTIPLIER_TICKS(k, t) (`RHO_QUOTIENT(k, t) + 2)
`define RHO_INVERTER_TICKS(k, t) (`RHO_QUOTIENT(2 * (k), t) + 2)

// A lap of a core, and so the number of walks in it.
`define RHO_LAP_TICKS(k, t) (`RHO_INVERTER_TICKS(k, t) + 3 * `RHO_MULTIPLIER_TICKS(k, t) + 7)

`endif
