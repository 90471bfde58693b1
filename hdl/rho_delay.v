// What travels beside the arithmetic: the input of TICKS ticks ago. A long line is a ring in a RAM with one port.
`default_nettype none

module rho_delay #(
    parameter WIDTH = 1,
    parameter TICKS = 1
) (
    input  wire             clock,
    // verilator lint_off UNUSED
    input  wire             reset,
    // verilator lint_on UNUSED
    input  wire             tick,
    input  wire [WIDTH-1:0] in,
    output reg  [WIDTH-1:0] out
);
    generate
        if (TICKS == 1) begin : single
            always @(posedge clock) if (tick) out <= in;
        end else if (TICKS == 2) begin : pair
            reg [WIDTH-1:0] between;

            always @(posedge clock) begin
                if (tick) begin
                    between <= in;
                    out     <= between;
                end
            end
        end else begin : ring
            localparam BITS = $clog2(TICKS - 1);
            localparam integer LAST = TICKS - 2;

            reg [WIDTH-1:0] cells[0:LAST];
            reg [BITS-1:0]  oldest;

            always @(posedge clock) begin
                if (tick) begin
                    out           <= cells[oldest];
                    cells[oldest] <= in;
                    oldest        <= oldest == LAST[BITS-1:0] ? {BITS{1'b0}} : oldest + 1'b1;
                end
                if (reset) oldest <= 0;
            end
        end
    endgenerate
endmodule

`default_nettype wire
