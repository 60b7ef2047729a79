#!/usr/bin/env bash
# Runs as the first process of new network, mount, host-name and process namespaces, and changes nothing outside them
# but FOLDER. Everything ends when its standard input closes.
# usage: start.sh FOLDER UNPACKED_PACKAGES PAGECL DELAY_MS BYTES_PER_SECOND
set -euo pipefail
here=$(dirname "$0") folder=$1 packages=$2 pagecl=$3 delay=$4 rate=$5
exec 3>&1 >"$folder/log" 2>&1

hostname node
mount -t tmpfs tmpfs /run
mkdir -p /run/{sshd,munge,slurm/state,slurm/spool,etc,etc-work,extra/local/bin,extra/sbin} "$folder/home"
ln -s "$pagecl" /run/extra/local/bin/pagecl
# Slurm behaves as a daemon only under these names.
for name in slurmctld slurmd slurmstepd; do ln -s $name-wlm /run/extra/sbin/$name; done
mount -t overlay overlay -o "lowerdir=/run/extra:$packages/usr:/usr" /usr
mount -t overlay overlay -o lowerdir=/etc,upperdir=/run/etc,workdir=/run/etc-work /etc
printf '%s\n' "root:x:0:0::$folder/home:/bin/bash" 'sshd:x:100:65534::/run/sshd:/bin/false' \
  'nobody:x:65534:65534::/:/bin/false' >/etc/passwd
echo 'root:*:::::::' >/etc/shadow
printf '%s\n' '127.0.0.1 localhost' '127.0.0.2 node' >/etc/hosts
ip link set lo up
ip address add 127.0.0.2/8 dev lo

# The slow link leads to a second network namespace, in which its ssh clients run.
touch /run/near
unshare --net=/run/near true
tap='ip tuntap add wire mode tap && ip address add "$0/24" dev wire && ip link set wire up'
sh -c "$tap" 192.0.2.1
nsenter --net=/run/near sh -c "$tap" 192.0.2.2
dpipe vde_plug tap://wire = wirefilter --delay "$delay" --band "$rate" = nsenter --net=/run/near vde_plug tap://wire &

for key in host user; do ssh-keygen -q -t ed25519 -N '' -f "$folder/$key-key"; done
echo "cluster $(cat "$folder/host-key.pub")" >"$folder/known-hosts"
/usr/sbin/sshd -D -e -f /dev/null -h "$folder/host-key" -o "AuthorizedKeysFile=$folder/user-key.pub" -o StrictModes=no \
  -o PermitRootLogin=yes -o MaxStartups=100 &

mkdir -p /etc/slurm
cp "$here/slurm.conf" /etc/slurm/
# Slurm wants a device file for each GPU that it hands out.
echo 'Name=gpu File=/dev/null,/dev/zero' >/etc/slurm/gres.conf
mungekey --create --keyfile=/run/munge/key
munged --force --key-file=/run/munge/key --log-file=/run/munge/log --seed-file=/run/munge/seed
slurmctld -D &
slurmd -D &
for _ in $(seq 600); do
  if [[ $(sinfo --noheader --partition=main --format=%t) == idle ]]; then
    echo ready >&3
    # The shell stays, to collect orphans.
    cat >/dev/null
    exit
  fi
  sleep 0.1
done
exit 1
