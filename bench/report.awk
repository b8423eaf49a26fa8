# The results as Markdown tables. It marks a ratio that is below its "must", and where ten times the
# work takes over twelve times as long.
# Columns: work, peer, metric, must, aim; our wall, CPU and MB; the peer's wall, CPU and MB.

function time(seconds) {
    return seconds < 1 ? sprintf("%.0f ms", seconds * 1000) : sprintf("%.2f s", seconds)
}

function cost(wall, cpu, megabytes) {
    return time(wall) " | " time(cpu) " | " megabytes " MB"
}

function mark(text, holds) {
    return holds ? text : "**" text ", missed**"
}

BEGIN {
    FS = "\t"
    print "| Work | Peer | Ratio | Must | Aim | Our wall | CPU | Memory | Peer's wall | CPU | Memory |"
    print "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|"
}

$2 == "small" {
    growth = growth "| " $1 " | " time($9) " | " time($6) " | " mark(sprintf("%.1fx", $6 / $9), $6 <= 12 * $9) " | " $8 " MB |\n"
    next
}

{
    ratio = $3 == "cpu" ? $10 / $7 : $9 / $6
    holds = $4 == "-" || ratio >= $4
    text = sprintf(ratio < 1.05 || !holds ? "%.2fx%s" : ratio < 10 ? "%.1fx%s" : "%.0fx%s", ratio, $3 == "cpu" ? " CPU" : "")
    print "| " $1 " | " $2 " | " mark(text, holds) " | " $4 " | " $5 " | " cost($6, $7, $8) " | " cost($9, $10, $11) " |"
}

END {
    if (growth)
        printf "\n| Ten times the work | Small | Large | Growth | Memory |\n|---|--:|--:|--:|--:|\n%s", growth
}
