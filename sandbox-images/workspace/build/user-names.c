/*
 * Each sandbox runs under ids of its own, which /etc/passwd on a read-only root cannot list. This module of glibc's
 * name service names the caller's own id: an even one is the learner, and an odd one the checker.
 */
#include <grp.h>
#include <nss.h>
#include <pwd.h>
#include <string.h>
#include <unistd.h>

/* As in apps/lab/sandboxes/user-ids.ts. Lower ones are the image's own users, who build it. */
#define LEAST_ID 2000

static char *own_name(void) { return getuid() % 2 ? "checker" : "student"; }

static int is_own(id_t id) { return id >= LEAST_ID && id == getuid(); }

enum nss_status _nss_sandbox_getpwuid_r(uid_t id, struct passwd *user, char *buffer, size_t size, int *error) {
  if (!is_own(id)) return NSS_STATUS_NOTFOUND;
  *user = (struct passwd){own_name(), "x", id, id, "", "/home/student", "/bin/bash"};
  return NSS_STATUS_SUCCESS;
}

enum nss_status _nss_sandbox_getgrgid_r(gid_t id, struct group *group, char *buffer, size_t size, int *error) {
  static char *no_members[] = {NULL};
  if (!is_own(id)) return NSS_STATUS_NOTFOUND;
  *group = (struct group){own_name(), "x", id, no_members};
  return NSS_STATUS_SUCCESS;
}

enum nss_status _nss_sandbox_getpwnam_r(const char *name, struct passwd *user, char *buffer, size_t size, int *error) {
  if (strcmp(name, own_name())) return NSS_STATUS_NOTFOUND;
  return _nss_sandbox_getpwuid_r(getuid(), user, buffer, size, error);
}

enum nss_status _nss_sandbox_getgrnam_r(const char *name, struct group *group, char *buffer, size_t size, int *error) {
  if (strcmp(name, own_name())) return NSS_STATUS_NOTFOUND;
  return _nss_sandbox_getgrgid_r(getuid(), group, buffer, size, error);
}
