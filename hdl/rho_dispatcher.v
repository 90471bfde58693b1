// Visits the cores in turn, one in each cycle. It offers each a new walk, and collects its report. If the report has
// nowhere to go it stays there, so that no core is passed over.
`default_nettype none

module rho_dispatcher #(
    parameter WIDTH = 1,
    parameter CORES = 1
) (
    input  wire                   clock,
    input  wire                   reset,

    // The walk itself goes to all cores.
    input  wire                   start_valid,
    output wire                   start_ready,
    output wire [CORES-1:0]       starts_valid,
    input  wire [CORES-1:0]       starts_ready,

    input  wire [CORES-1:0]       reports_valid,
    output wire [CORES-1:0]       reports_ready,
    input  wire [CORES*WIDTH-1:0] reports,
    output wire                   report_valid,
    input  wire                   report_ready,
    output reg  [WIDTH-1:0]       report
);
    reg [CORES-1:0] turn;  // One bit is set.

    assign starts_valid  = turn & {CORES{start_valid}};
    assign start_ready   = |(turn & starts_ready);
    assign reports_ready = turn & {CORES{report_ready}};
    assign report_valid  = |(turn & reports_valid);

    integer i;
    always @* begin
        report = 0;
        for (i = 0; i < CORES; i = i + 1) report = report | ({WIDTH{turn[i]}} & reports[i*WIDTH+:WIDTH]);
    end

    always @(posedge clock) begin
        if (reset) turn <= 1;
        else if (report_ready || !report_valid) turn <= turn << 1 | turn >> (CORES - 1);
    end
endmodule

`default_nettype wire
