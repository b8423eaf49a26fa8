# The ratios to kcat as an SVG bar chart, on a logarithmic scale. report.awk names the columns.

function x(ratio) {
    return 470 + 62 * log(ratio) / log(2)
}

BEGIN {
    FS = "\t"
    y = 44
}

$2 == "kcat" {
    ratio = $3 == "cpu" ? $10 / $7 : $9 / $6
    left = ratio < 1 ? x(ratio) : x(1)
    right = ratio < 1 ? x(1) : x(ratio)
    bars = bars sprintf("<text x='10' y='%d'>%s%s</text>\n", y + 11, $1, $3 == "cpu" ? " (CPU time)" : "")
    bars = bars sprintf("<rect x='%.0f' y='%d' width='%.0f' height='14' fill='%s'/>\n", left, y, right - left + 1, ratio < 1 ? "#c0392b" : "#2878b5")
    bars = bars sprintf("<text x='%.0f' y='%d'>%.1fx</text>\n", right + 6, y + 11, ratio)
    y += 19
}

END {
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='880' height='%d' font-family='sans-serif' font-size='12'>\n", y + 8
    print "<rect width='100%' height='100%' fill='white'/>"
    print "<text x='10' y='20' font-size='14' font-weight='bold'>Speed as a multiple of kcat's</text>"
    for (tick = 0.5; tick <= 32; tick *= 2)
        printf "<path d='M%.0f 38V%d' stroke='#ddd'/><text x='%.0f' y='32' text-anchor='middle'>%gx</text>\n", x(tick), y, x(tick), tick
    printf "%s</svg>\n", bars
}
