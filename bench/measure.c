/* measure FILE COMMAND...: runs the command, and appends "WALL_SECONDS CPU_SECONDS PEAK_MB" to
 * FILE. */
#include <err.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    struct rusage usage;
    int status;

    if (argc < 3)
        errx(2, "usage: measure FILE COMMAND...");

    double start = now();
    pid_t child = fork();
    if (child == 0) {
        execvp(argv[2], argv + 2);
        err(127, "%s", argv[2]);
    }
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        err(1, "%s", argv[2]);
    double wall = now() - start;

    FILE *file = fopen(argv[1], "a");
    if (!file)
        err(1, "%s", argv[1]);
    fprintf(file, "%.4f %.4f %.0f\n", wall, seconds(usage.ru_utime) + seconds(usage.ru_stime),
            (double)usage.ru_maxrss / 1024);
    return fclose(file) == 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
